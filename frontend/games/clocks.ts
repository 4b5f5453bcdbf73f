import { byId, setText } from "../shared/dom";
import { clockText, minutesAndSeconds, TENTHS_UNDER_MS } from "../shared/time";
import { type Colour, capitalised, inPlay, plies, type State, timesAfter, timesAt, toMove } from "./state";

const HOUR_MS = 3_600_000;
/** A move that is not confirmed within this time is said not to have arrived. */
const TRAVEL_MS = 750;

/** From a day up, in days and hours. */
function longClockText(ms: number): string {
  const hours = Math.floor(ms / HOUR_MS);
  return hours < 24 ? clockText(ms) : `${Math.floor(hours / 24)}d ${hours % 24}h`;
}

/** Draws both clocks and the first-move countdown from the server's last reading. Nothing is counted in ticks. */
export class Clocks {
  private readAt = 0;
  private movedAt: number | undefined;
  private isConnected = true;
  private haltedAt: number | undefined;
  private warned = false;
  private browsing: number | undefined;
  /** The time for each move of a correspondence game. Only a holiday leaves more. */
  private readonly moveMs = Number(byId("game").dataset.moveMs ?? Number.POSITIVE_INFINITY);

  constructor(
    private state: State,
    private readonly colour: Colour | undefined,
    private readonly onLowTime: () => void,
  ) {
    this.set(state);
    setInterval(() => this.draw(), 100);
  }

  set(state: State): void {
    this.state = state;
    this.readAt = performance.now();
    this.draw();
  }

  /** Holds the player's own clock still while their move travels, but no longer: the server's runs on. */
  hold(yes: boolean): void {
    this.movedAt = yes ? performance.now() : undefined;
  }

  connected(yes: boolean): void {
    this.isConnected = yes;
  }

  /** No clock runs while the server is away or cannot store moves. */
  halt(yes: boolean): void {
    this.haltedAt = yes ? (this.haltedAt ?? performance.now()) : undefined;
  }

  /** A finished game shows the clocks of the position that is being looked at. */
  browse(ply: number | undefined): void {
    this.browsing = ply;
    this.draw();
  }

  private draw(): void {
    const now = performance.now();
    const isOverdue = this.movedAt !== undefined && now - this.movedAt >= TRAVEL_MS;
    const elapsed = Math.max(0, (this.haltedAt ?? (isOverdue ? now : (this.movedAt ?? now))) - this.readAt);
    const { result } = this.state;
    const then = result && this.browsing !== undefined ? timesAt(result, this.browsing) : {};
    const times = { ...timesAfter(this.state, elapsed), ...then };
    const mover = inPlay(this.state) ? toMove(plies(this.state)) : undefined;
    for (const colour of ["white", "black"] as const) {
      const clock = byId(`clock-${colour}`);
      setText(clock, longClockText(times[colour]));
      clock.classList.toggle("to-move", colour === mover);
      clock.classList.toggle("low", times[colour] < TENTHS_UNDER_MS);
    }
    if (mover && mover === this.colour && times[mover] < TENTHS_UNDER_MS && !this.warned) {
      this.warned = true;
      this.onLowTime();
    }
    const holdMs = this.state.clock.hold_ms - elapsed;
    const isOn = mover && !this.state.frozen;
    const note = isOn ? (this.trouble(mover, isOverdue) ?? this.note(mover, times.firstMove, holdMs)) : "";
    const countdown = byId("first-move");
    countdown.hidden = note === "";
    setText(countdown, note);
  }

  private trouble(mover: Colour, isOverdue: boolean): string | undefined {
    if (this.haltedAt !== undefined) {
      if (isOverdue) return "Your move has not arrived. The server seems to have stopped.";
      return this.isConnected ? "" : "The server seems to have stopped. The clocks wait for it.";
    }
    if (isOverdue) return "Your move has not arrived. Your clock is still running.";
    if (this.isConnected) return undefined;
    return mover === this.colour ? "Your clock may still be running." : "These times may be out of date.";
  }

  private note(mover: Colour, firstMoveMs: number | null, holdMs: number): string {
    const mine = mover === this.colour;
    if (firstMoveMs !== null) {
      const seconds = Math.ceil((firstMoveMs + Math.max(0, holdMs)) / 1000);
      const left = seconds > 60 ? minutesAndSeconds(seconds) : `${seconds} s`;
      return mine ? `${left} to make your first move` : `${capitalised(mover)} has ${left} for a first move`;
    }
    if (this.state.clock[`${mover}_ms`] > this.moveMs) {
      return mine ? "Your time includes your holiday" : `${capitalised(mover)}'s time includes a holiday`;
    }
    if (holdMs <= 0) return "";
    return `${mine ? "Your" : `${capitalised(mover)}'s`} clock starts in ${Math.ceil(holdMs / 1000)} s`;
  }
}
