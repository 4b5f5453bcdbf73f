import { byId } from "../shared/dom";
import { type Colour, inPlay, plies, type Send, type State } from "./state";

/** The offer to go berserk, and the marks of those who have. A page has them only if its arena allows it. */
export class Berserk {
  private readonly offer = document.getElementById("berserk");

  constructor(
    private readonly colour: Colour | undefined,
    send: Send,
  ) {
    if (this.offer) byId("go-berserk").addEventListener("click", () => send({ type: "Berserk" }));
  }

  show(state: State): void {
    for (const [side, gone] of Object.entries(state.berserk)) {
      document.getElementById(`berserk-${side}`)?.toggleAttribute("hidden", !gone);
    }
    if (!this.offer || !this.colour) return;
    const hasMoved = plies(state) >= (this.colour === "white" ? 1 : 2);
    this.offer.hidden = hasMoved || !inPlay(state);
    // It keeps its place once pressed, or a double tap would land on the offer of a draw.
    byId<HTMLButtonElement>("go-berserk").disabled = state.berserk[this.colour];
  }
}
