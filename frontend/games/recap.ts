import { withStorage } from "../shared/storage";
import { signed } from "./panel";
import { type Colour, plies, type Result, type State } from "./state";

const KEY = "flagfall-last-result";
const FRESH_MS = 15_000;
const SHOWN_FOR_PLIES = 4;

/** The next player at a shared tablet reads the same storage. */
const viewer = () => document.body.dataset.viewer ?? "";

/** An arena's next game can begin three seconds after a result, so its page says again how the last one ended. */
export function rememberResult({ headline, reason, explanation, unrated, changes }: Result, colour: Colour): void {
  const rating = changes ? `Rating ${signed(changes[colour])}.` : unrated;
  const text = [`Last game: ${headline}.`, reason, explanation, rating].filter(Boolean).join(" ");
  withStorage((storage) => storage.setItem(KEY, JSON.stringify({ text, at: Date.now(), player: viewer() })));
}

export function showLastResult(state: State): void {
  const line = document.getElementById("previous");
  if (!line) return;
  const early = state.result === null && plies(state) < SHOWN_FOR_PLIES;
  withStorage((storage) => {
    const last = JSON.parse(storage.getItem(KEY) ?? "null");
    if (early && last && last.player === viewer() && Date.now() - last.at < FRESH_MS) line.textContent = last.text;
  });
  line.hidden = !early || !line.textContent;
}
