import { byId, setText } from "../shared/dom";
import {
  type Colour,
  capitalised,
  inPlay,
  isOfferDeclined,
  offeredBy,
  plies,
  type Send,
  type State,
  takebackAskedBy,
  toMove,
} from "./state";

const CONFIRM_MS = 4000;
const DOUBLE_TAP_MS = 300;

export const signed = (change: number): string => (change < 0 ? `−${-change}` : `+${change}`);

/** The headline and the sentence after it. */
export function describe(state: State, colour: Colour | undefined): [string, string] {
  if (state.result) return [state.result.headline, `${state.result.reason} ${state.result.unrated ?? ""}`.trim()];
  const mover = toMove(plies(state));
  if (state.awaits_verdict) return [`${capitalised(mover)}'s flag has fallen.`, "Deciding the result…"];
  if (state.frozen) return ["Clocks frozen.", "The organiser will start them again."];
  const offerer = offeredBy(state);
  const offer = offerer === colour ? "You offered a draw." : `${capitalised(offerer ?? "white")} offers a draw.`;
  const asker = takebackAskedBy(state);
  const request =
    asker === colour ? "You asked for a takeback." : `${capitalised(asker ?? "white")} asks for a takeback.`;
  const declined = isOfferDeclined(state, colour) && "Your draw offer was not accepted.";
  const news = [offerer && offer, declined, asker && request].filter(Boolean).join(" ");
  return [mover === colour ? "Your move" : `${capitalised(mover)} to move`, news && `· ${news}`];
}

/** The words and buttons beside the board. */
export class Panel {
  constructor(
    private readonly colour: Colour | undefined,
    send: Send,
  ) {
    byId("draw").addEventListener("click", () => send({ type: "Draw", yes: true }));
    byId("accept").addEventListener("click", () => send({ type: "Draw", yes: true }));
    byId("decline").addEventListener("click", () => send({ type: "Draw", yes: false }));
    onSecondTap(byId("resign"), "Yes, resign", () => send({ type: "Resign" }));
    byId("typed").addEventListener("submit", (event) => {
      event.preventDefault();
      send({ type: "Typed", text: byId<HTMLInputElement>("typed-move").value });
    });
  }

  show(state: State): void {
    const [headline, detail] = describe(state, this.colour);
    setText(byId("headline"), headline);
    setText(byId("detail"), detail);
    setText(byId("explanation"), state.result?.explanation ?? "");
    const why = byId<HTMLAnchorElement>("why");
    why.hidden = !state.result?.why;
    if (state.result?.why) why.href = state.result.why;
    const playing = this.colour !== undefined && inPlay(state);
    const offerer = offeredBy(state);
    const mustAnswer = playing && offerer !== undefined && offerer !== this.colour;
    byId("offer").hidden = !mustAnswer;
    const asker = takebackAskedBy(state);
    byId("actions").hidden = !playing || mustAnswer || (asker !== undefined && asker !== this.colour);
    byId("typed").hidden = !playing;
    byId<HTMLButtonElement>("draw").disabled = offerer !== undefined;
    byId("game").classList.toggle("over", state.result !== null);
    for (const [colour, change] of Object.entries(state.result?.changes ?? {})) {
      const element = byId(`change-${colour}`);
      setText(element, signed(change));
      element.className = change < 0 ? "down" : "up";
    }
  }

  clearTypedMove(): void {
    byId<HTMLInputElement>("typed-move").value = "";
  }
}

/** A dialog would hide the board and stop the page while the clock runs. */
function onSecondTap(button: HTMLElement, question: string, action: () => void): void {
  const label = button.textContent ?? "";
  let timer: number | undefined;
  let askedAt = 0;
  const ask = (yes: boolean) => {
    clearTimeout(timer);
    timer = yes ? setTimeout(() => ask(false), CONFIRM_MS) : undefined;
    button.textContent = yes ? question : label;
    button.classList.toggle("primary", yes);
  };
  button.addEventListener("click", () => {
    const confirmed = timer !== undefined;
    if (confirmed && performance.now() - askedAt < DOUBLE_TAP_MS) return;
    askedAt = performance.now();
    ask(!confirmed);
    if (confirmed) action();
  });
}
