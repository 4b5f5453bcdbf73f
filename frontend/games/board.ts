import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Key } from "@lichess-org/chessground/types";
import { byId } from "../shared/dom";
import { type Colour, type Position, toMove } from "./state";

/** A king may also be dropped on its rook to castle. */
const CASTLING: Record<string, string> = { e1g1: "e1h1", e1c1: "e1a1", e8g8: "e8h8", e8c8: "e8a8" };

/** The board and the choice of a promotion. It knows no rules beyond the list of legal moves that it is given. */
export class Board {
  private readonly ground: Api;
  private readonly promotion = byId("promotion");
  private legal: string[] = [];
  private promoting: string | undefined;
  private focusedBefore: Element | null = null;
  private drawn = "";

  constructor(
    private readonly colour: Colour | undefined,
    private readonly onMove: (uci: string) => void,
    onCancel: () => void,
  ) {
    this.ground = Chessground(byId("board"), {
      orientation: colour ?? "white",
      viewOnly: !colour,
      disableContextMenu: true,
      // The layers for arrows carry an inline style, which the content security policy forbids.
      drawable: { enabled: false, visible: false },
      animation: { enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches, duration: 160 },
      movable: { free: false, events: { after: (from, to) => this.moved(from + to) } },
    });
    // A banner above the board moves it without resizing it, and chessground remembers where it was.
    for (const event of ["mousedown", "touchstart"]) {
      addEventListener(event, () => this.ground.state.dom.bounds.clear(), { capture: true, passive: true });
    }
    const choose = (piece: string | undefined) => {
      const squares = this.promoting;
      if (squares === undefined) return;
      this.askPromotion(undefined);
      if (piece) {
        this.onMove(squares + piece);
      } else {
        this.forget();
        onCancel();
      }
    };
    this.promotion.addEventListener("click", (event) => choose((event.target as Element).closest("button")?.value));
    addEventListener("keydown", (event) => event.key === "Escape" && choose(undefined));
  }

  /** `legal` is null while the player may not touch the pieces, and empty while they may only premove. */
  show(position: Position, legal: string | null): void {
    const key = `${position.ply} ${position.fen} ${legal}`;
    if (key === this.drawn) return;
    this.drawn = key;
    this.legal = legal ? legal.split(" ") : [];
    this.askPromotion(undefined);
    this.ground.set({
      fen: position.fen,
      turnColor: toMove(position.ply),
      check: /[+#]/.test(position.san),
      lastMove: position.uci ? [position.uci.slice(0, 2) as Key, position.uci.slice(2, 4) as Key] : undefined,
    });
    this.ground.set({ movable: { color: legal === null ? undefined : this.colour, dests: this.destinations() } });
    if (legal === null) this.ground.cancelMove();
    else if (legal) this.ground.playPremove();
  }

  /** The pieces no longer show what was last drawn, so the next `show` must draw again. */
  forget(): void {
    this.drawn = "";
  }

  /** A premove was meant for the position that has just been taken back. */
  cancelPremove(): void {
    this.ground.cancelPremove();
  }

  private destinations(): Map<Key, Key[]> {
    const destinations = new Map<Key, Key[]>();
    for (const uci of this.legal) {
      const from = uci.slice(0, 2) as Key;
      const ontoRook = this.ground.state.pieces.get(from)?.role === "king" ? CASTLING[uci] : undefined;
      const squares = (ontoRook ? [uci, ontoRook] : [uci]).map((move) => move.slice(2, 4) as Key);
      destinations.set(from, [...(destinations.get(from) ?? []), ...squares]);
    }
    return destinations;
  }

  private moved(squares: string): void {
    if (this.legal.includes(`${squares}q`)) this.askPromotion(squares);
    else this.onMove(squares);
  }

  /** Opens the choice of a piece for the move with these squares, or closes it and gives the focus back. */
  askPromotion(squares: string | undefined): void {
    if (squares === this.promoting) return;
    this.promoting = squares;
    this.promotion.hidden = squares === undefined;
    if (squares) {
      this.focusedBefore = document.activeElement;
      this.promotion.querySelector("button")?.focus();
    } else if (this.focusedBefore instanceof HTMLInputElement) {
      this.focusedBefore.focus({ preventScroll: true });
    }
  }
}
