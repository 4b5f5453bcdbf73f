import { keepAwakeWhile } from "../shared/awake";
import { byId, setText, toast } from "../shared/dom";
import { showConnection, showFault } from "../shared/page";
import { Socket } from "../shared/socket";
import { Berserk } from "./berserk";
import { Board } from "./board";
import { Clocks } from "./clocks";
import { Greetings } from "./greetings";
import { MoveList } from "./moves";
import { Panel } from "./panel";
import { rememberResult, showLastResult } from "./recap";
import { Requests } from "./requests";
import { Sounds } from "./sounds";
import { spoken } from "./speech";
import {
  afterMove,
  type Colour,
  capitalised,
  type GameMessage,
  inPlay,
  offeredBy,
  plies,
  type Send,
  type State,
  takebackAskedBy,
  toMove,
} from "./state";

const QUIET_MS = 5000;

interface Move {
  type: "Move";
  uci: string;
  ply: number;
  thought_ms: number;
}

/** One game on the page: it keeps the server's last word, and has the parts draw it. */
export class Table {
  private readonly sounds = new Sounds(document.getElementById("sound"));
  private readonly moves = new MoveList((ply) => this.browse(ply));
  private readonly board: Board;
  private readonly clocks: Clocks;
  private readonly panel: Panel;
  private readonly requests: Requests;
  private readonly berserk: Berserk;
  private readonly greetings: Greetings;
  private readonly socket: Socket<GameMessage> | undefined;
  private readonly updateWakeLock: () => void;
  /** The earlier position being looked at, if any. */
  private browsing: number | undefined;
  private turnBegan = performance.now();
  /** Sent but not yet confirmed. Its ply makes it safe to send again. */
  private pending: Move | undefined;
  private reconnected = false;
  private fault: string | null = null;
  private isServerAway = false;

  constructor(
    id: string,
    private readonly colour: Colour | undefined,
    private state: State,
  ) {
    this.board = new Board(
      colour,
      (uci) => this.move(uci),
      () => this.draw(),
    );
    this.clocks = new Clocks(state, colour, () => this.sounds.play("low"));
    const send: Send = (message) => {
      const sent = this.socket?.send(message) ?? false;
      if (!sent) toast("No connection. Try again in a moment.");
      else if ("type" in message && message.type === "Typed") this.clocks.hold(true);
      return sent;
    };
    this.panel = new Panel(colour, send);
    this.requests = new Requests(colour, send);
    this.berserk = new Berserk(colour, send);
    this.greetings = new Greetings(send);
    const isCorrespondence = "moveMs" in byId("game").dataset;
    this.updateWakeLock = keepAwakeWhile(() => this.isLive && !isCorrespondence);
    if (!state.result) {
      const connected = (yes: boolean) => {
        this.reconnected = yes;
        showConnection("game", yes);
        this.clocks.connected(yes);
        // A new connection is told again of a fault that still lasts.
        if (yes) this.noteFault(null);
      };
      const away = (yes: boolean) => {
        if (yes === this.isServerAway) return;
        this.isServerAway = yes;
        this.noteFault(this.fault);
      };
      this.socket = new Socket<GameMessage>(
        `/socket/game/${id}`,
        { connected, away, message: (m) => this.receive(m) },
        QUIET_MS,
      );
      if (colour && plies(state) < 2 && !isCorrespondence) this.sounds.play("start");
    }
    this.draw();
  }

  get isLive(): boolean {
    return this.state.result === null;
  }

  private receive(message: GameMessage): void {
    if (message.type === "Moved") {
      this.become(afterMove(this.state, message));
    } else if (message.type === "State") {
      this.become(message);
      if (this.pending && this.reconnected) this.socket?.send(this.pending);
      this.reconnected = false;
    } else if (message.type === "Refused") {
      if (!this.fault) toast(message.message);
      this.takeBack();
    } else if (message.type === "Promote") {
      this.browsing = undefined;
      this.takeBack();
      this.board.askPromotion(message.squares);
    } else if (message.type === "Fault") {
      this.noteFault(message.cause);
    } else if (message.type === "Greeted") {
      this.greetings.show(message.greeting, message.by === (this.colour === "white"));
    } else if (message.type === "OpponentGone") {
      this.requests.noteOpponentGone(message.claim_in_ms);
    }
  }

  private become(state: State): void {
    const before = this.state;
    this.state = state;
    this.clocks.set(state);
    if (plies(state) !== plies(before) || state.frozen !== before.frozen) this.turnBegan = performance.now();
    if (plies(state) > plies(before)) this.noteMove();
    if (plies(state) < plies(before)) this.noteTakeback();
    if (this.pending && (plies(state) > this.pending.ply || !inPlay(state) || state.frozen)) this.pending = undefined;
    if (!this.pending) this.clocks.hold(false);
    if (offeredBy(state) && offeredBy(state) !== offeredBy(before) && offeredBy(state) !== this.colour) {
      this.sounds.play("offer");
    }
    const [asker, earlierAsker] = [takebackAskedBy(state), takebackAskedBy(before)];
    if (asker && asker !== earlierAsker && asker !== this.colour) this.sounds.play("offer");
    const isRefused = earlierAsker === this.colour && !asker && inPlay(state) && plies(state) === plies(before);
    if (earlierAsker && isRefused) toast("Your opponent would rather play on.");
    for (const side of ["white", "black"] as const) {
      if (state.berserk[side] && !before.berserk[side]) this.noteBerserk(side);
    }
    if (state.result && !before.result) {
      this.sounds.play("end");
      // Two people may still want to say "Good game".
      if (!this.greetings.areOffered) this.socket?.stop();
      if (this.colour) rememberResult(state.result, this.colour);
    }
    this.draw();
  }

  private noteFault(cause: string | null): void {
    this.fault = cause;
    this.clocks.halt(cause !== null || this.isServerAway);
    showFault(cause);
  }

  private noteMove(): void {
    const ply = plies(this.state);
    const san = this.state.positions[ply]?.san ?? "";
    const mover = toMove(ply - 1);
    this.sounds.playMove(san);
    setText(byId("announcer"), `${capitalised(mover)}: ${spoken(san)}`);
    if (mover === this.colour) this.panel.clearTypedMove();
    if (this.colour) this.browsing = undefined;
  }

  private noteBerserk(side: Colour): void {
    setText(byId("announcer"), `${capitalised(side)} went berserk`);
    if (side !== this.colour) this.sounds.play("offer");
  }

  private noteTakeback(): void {
    this.pending = undefined;
    this.browsing = undefined;
    this.board.cancelPremove();
    toast("The move was taken back.");
  }

  private move(uci: string): void {
    const thought_ms = Math.round(performance.now() - this.turnBegan);
    this.pending = { type: "Move", uci, ply: plies(this.state), thought_ms };
    const sent = this.socket?.send(this.pending) ?? false;
    // The state that a new connection begins with is still to come, and must not send it a second time.
    if (sent) this.reconnected = false;
    this.clocks.hold(true);
  }

  private takeBack(): void {
    this.pending = undefined;
    this.clocks.hold(false);
    this.board.forget();
    this.draw();
  }

  private browse(ply: number): void {
    this.browsing = ply >= plies(this.state) ? undefined : Math.max(0, ply);
    this.draw();
  }

  private draw(): void {
    const { state } = this;
    const ply = this.browsing ?? plies(state);
    const mayTouch = this.colour && inPlay(state) && !state.frozen && this.browsing === undefined;
    const legal = toMove(ply) === this.colour ? state.legal : "";
    const position = state.positions[ply];
    if (position) this.board.show(position, mayTouch ? legal : null);
    // The panel comes first: a result takes room from the list of moves, which scrolls to fit.
    this.panel.show(state);
    this.requests.show(state);
    this.berserk.show(state);
    this.clocks.browse(this.browsing);
    this.moves.show(state.positions, ply);
    if (this.colour) showLastResult(state);
    this.updateWakeLock();
  }
}
