import { byId } from "../shared/dom";
import { spoken } from "./speech";
import type { Position } from "./state";

/** The list of moves, and the ways to step through them. */
export class MoveList {
  private readonly list = byId("moves");
  private readonly buttons: HTMLButtonElement[] = [];
  private shown = -1;

  constructor(private readonly onChoose: (ply: number) => void) {
    const step = (by: number) => onChoose(this.shown + by);
    byId("back").addEventListener("click", () => step(-1));
    byId("forward").addEventListener("click", () => step(1));
    byId("to-start").addEventListener("click", () => onChoose(0));
    byId("to-end").addEventListener("click", () => onChoose(this.buttons.length));
    addEventListener("keydown", (event) => {
      if ((event.target instanceof HTMLInputElement && event.target.value) || event.altKey) return;
      if (event.key === "ArrowLeft") step(-1);
      if (event.key === "ArrowRight") step(1);
    });
  }

  show(positions: Position[], ply: number): void {
    const differs = this.buttons.findIndex((button, index) => button.textContent !== positions[index + 1]?.san);
    if (differs >= 0) this.dropFrom(differs);
    for (const position of positions.slice(this.buttons.length + 1)) this.add(position);
    if (ply === this.shown) return;
    this.buttons[this.shown - 1]?.removeAttribute("aria-current");
    this.shown = ply;
    const current = this.buttons[ply - 1];
    current?.setAttribute("aria-current", "step");
    // Not scrollIntoView, which would also scroll the board out of sight.
    this.list.scrollTop = (current?.offsetTop ?? 0) - this.list.clientHeight / 2;
  }

  /** After a takeback. */
  private dropFrom(index: number): void {
    for (const button of this.buttons.splice(index)) button.remove();
    for (const row of this.list.querySelectorAll("li:empty")) row.remove();
    this.buttons[this.shown - 1]?.removeAttribute("aria-current");
    this.shown = -1;
  }

  private add({ ply, san }: Position): void {
    const button = Object.assign(document.createElement("button"), { textContent: san, tabIndex: -1 });
    button.setAttribute("aria-label", spoken(san));
    button.addEventListener("click", () => this.onChoose(ply));
    if (ply % 2 === 1) this.list.append(document.createElement("li"));
    this.list.lastElementChild?.append(button);
    this.buttons.push(button);
  }
}
