import type { Api } from "@lichess-org/chessground/api";
import { read } from "@lichess-org/chessground/fen";
import type { Color, Key, Piece, Role } from "@lichess-org/chessground/types";
import { byId } from "../shared/dom";
import { groundOn } from "./ground";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const nameOf = (piece: Piece | undefined) => (piece ? `${piece.color} ${piece.role}` : "empty");
const onBoard = (line: number) => Math.max(0, Math.min(line, 7));

function pieceNamed(name: string): Piece | undefined {
  const [color, role] = name.split(" ");
  return role ? { color: color as Color, role: role as Role } : undefined;
}

/** A board on which any piece can stand anywhere. A button lies over each square, for taps, keys and screen readers. */
export class SetupBoard {
  private readonly ground: Api;
  private readonly squares = [...byId("squares").querySelectorAll("button")];
  private readonly tools = byId<HTMLFormElement>("tools").elements.namedItem("tool") as RadioNodeList;

  constructor(private readonly onChange: () => void) {
    this.ground = groundOn(byId("edited"), {
      // The board is a whole number of pixels a square, and the buttons must match it.
      addDimensionsCssVarsTo: byId("squares"),
      autoCastle: false,
      animation: { enabled: false },
      highlight: { lastMove: false },
      movable: { free: true, color: "both" },
      premovable: { enabled: false },
      draggable: { deleteOnDropOff: true },
      events: { change: () => this.changed() },
    });
    this.squares.forEach((square, index) => {
      square.addEventListener("click", () => this.tap(square.value as Key));
      square.addEventListener("keydown", (event) => this.type(event, index));
      square.addEventListener("focus", () => this.enterAt(square));
    });
    this.enterAt(this.squares[0]);
    for (const tool of this.tools as Iterable<HTMLInputElement>) {
      tool.addEventListener("change", () => {
        this.ground.selectSquare(null);
        byId("squares").classList.toggle("placing", tool.value !== "move");
      });
      const piece = pieceNamed(tool.value);
      if (piece) tool.addEventListener("mousedown", (event) => this.ground.dragNewPiece(piece, event as never, true));
    }
  }

  get placement(): string {
    return this.ground.getFen();
  }

  set placement(fen: string) {
    this.ground.set({ fen });
    this.label();
  }

  /** As in "e1, white king". */
  has(description: string): boolean {
    return this.squares.some((square) => square.getAttribute("aria-label") === description);
  }

  private tap(key: Key): void {
    const tool = this.tools.value;
    if (tool !== "move") this.put(key, nameOf(this.pieceOn(key)) === tool ? undefined : pieceNamed(tool));
    else this.ground.selectSquare(this.ground.state.selected === key ? null : key);
  }

  private type(event: KeyboardEvent, index: number): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [key, arrow] = [this.squares[index]?.value as Key, ARROWS[event.key]];
    if (arrow) this.squares[onBoard((index >> 3) + arrow[1]) * 8 + onBoard((index % 8) + arrow[0])]?.focus();
    else if (/^[kqrbnp]$/i.test(event.key)) this.put(key, read(event.key).get("a8"));
    else if (event.key === "Delete" || event.key === "Backspace") this.put(key, undefined);
    else return;
    event.preventDefault();
  }

  private put(key: Key, piece: Piece | undefined): void {
    // A side has one king, so placing it is moving it.
    const kings = [...this.ground.state.pieces].filter(([, it]) => it.role === "king" && nameOf(it) === nameOf(piece));
    this.ground.setPieces(new Map([...kings.map(([from]) => [from, undefined] as const), [key, piece]]));
    this.changed();
  }

  private pieceOn(key: Key): Piece | undefined {
    return this.ground.state.pieces.get(key);
  }

  /** The whole board is one stop for the Tab key. */
  private enterAt(entry: HTMLElement | undefined): void {
    for (const square of this.squares) square.tabIndex = square === entry ? 0 : -1;
  }

  private label(): void {
    for (const square of this.squares) {
      square.setAttribute("aria-label", `${square.value}, ${nameOf(this.pieceOn(square.value as Key))}`);
    }
  }

  private changed(): void {
    this.label();
    this.onChange();
  }
}
