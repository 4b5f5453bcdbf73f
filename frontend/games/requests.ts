import { byId, setText } from "../shared/dom";
import { type Colour, inPlay, plies, type Send, type State, takebackAskedBy, toMove } from "./state";

/** What only a game outside an arena allows: aborting it, taking a move back, and claiming it. */
export class Requests {
  private readonly allowed = byId("game").dataset;
  private claimAt: number | undefined;
  private timer: number | undefined;

  constructor(
    private readonly colour: Colour | undefined,
    send: Send,
  ) {
    const messages = {
      abort: { type: "Abort" },
      takeback: { type: "Takeback", yes: true },
      "grant-takeback": { type: "Takeback", yes: true },
      "refuse-takeback": { type: "Takeback", yes: false },
      claim: { type: "Claim" },
    };
    for (const [id, message] of Object.entries(messages)) byId(id).addEventListener("click", () => send(message));
  }

  show(state: State): void {
    const playing = this.colour !== undefined && inPlay(state);
    const mayAbort = "mayAbort" in this.allowed && plies(state) < 2;
    byId("abort").hidden = !mayAbort;
    byId("draw").hidden = mayAbort;
    const asker = takebackAskedBy(state);
    const takeback = byId<HTMLButtonElement>("takeback");
    takeback.hidden = !("mayTakeBack" in this.allowed);
    takeback.disabled = asker !== undefined || plies(state) < (this.colour === "white" ? 1 : 2);
    byId("takeback-offer").hidden = !playing || asker === undefined || asker === this.colour;
    if (!playing || toMove(plies(state)) === this.colour) this.noteOpponentGone(null);
  }

  noteOpponentGone(claimInMs: number | null): void {
    clearInterval(this.timer);
    this.claimAt = claimInMs === null ? undefined : performance.now() + claimInMs;
    if (claimInMs) this.timer = setInterval(() => this.drawClaim(), 250);
    this.drawClaim();
  }

  private drawClaim(): void {
    const seconds = Math.ceil(((this.claimAt ?? 0) - performance.now()) / 1000);
    byId("gone").hidden = this.claimAt === undefined;
    const claim = byId<HTMLButtonElement>("claim");
    claim.disabled = seconds > 0;
    setText(claim, seconds > 0 ? `Claim in ${seconds} s` : "Claim the game");
  }
}
