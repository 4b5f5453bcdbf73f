// Draws the two halves and the bar between them.
import { byId, setText } from "../shared/dom";
import { clockText, TENTHS_UNDER_MS } from "../shared/time";
import { part } from "./elements";
import { categoriesText } from "./rules/categories";
import { NAMES, periodOf, SIDES, type Side } from "./rules/control";
import { delayOf, type State } from "./rules/engine";
import { type Game, mayPress, type Setting } from "./rules/game";
import { shortForm } from "./rules/notation";
import type { Table } from "./table";

export function shownTime({ setting, state }: Game, side: Side): number {
  return state.time[side] + (setting.oneFigure ? delayOf(setting, state, side) : 0);
}

export function settingText({ name, control }: Setting): string {
  return `${name ? `${name}: ` : ""}${shortForm(control)} · ${categoriesText(control)}`;
}

/** Generous for any system font, so that the digits can be as large as the half allows. */
const widthInEms = (text: string) => [...text].reduce((sum, mark) => sum + (/\d/.test(mark) ? 0.7 : 0.4), 0);

function noteFor(state: State, side: Side, fell: string): string {
  if (!state.turn) return side === "black" ? "Tap here to start White’s clock" : "Black starts your clock";
  if (state.turn !== side || state.since !== null) return "";
  return state.fellAt === null ? "Paused" : `Flag fell at ${fell}, on move ${state.moves[side] + 1}`;
}

function drawHalf(game: Game, side: Side, fell: string): void {
  const { setting, state } = game;
  const half = byId(side);
  const [shown, delay] = [shownTime(game, side), delayOf(setting, state, side)];
  const [readout, text] = [part(half, ".readout"), clockText(shown)];
  setText(readout, text);
  readout.style.setProperty("--ems", widthInEms(text).toFixed(2));
  const hasDelay = !setting.oneFigure && periodOf(setting.control[side], state.moves[side] + 1)[0].delay > 0;
  const flagged = state.turn === side && state.fellAt !== null;
  setText(part(half, ".delay"), hasDelay && !flagged ? `Delay ${clockText(delay)}` : "");
  setText(part(half, ".count"), `${state.moves[side]} ${state.moves[side] === 1 ? "move" : "moves"}`);
  setText(part(half, ".note"), noteFor(state, side, fell));
  part(half, ".law").hidden = !flagged;
  part(half, "button").setAttribute("aria-disabled", String(!mayPress(state, side)));
  half.classList.toggle("low", shown < TENTHS_UNDER_MS);
  half.classList.toggle("flagged", flagged);
  half.classList.toggle("running", state.turn === side && state.since !== null);
  half.classList.toggle("held", state.turn === side && state.since === null && !flagged);
}

export function showFace(table: Table): void {
  let drawn: Setting | undefined;
  let flag = { at: Number.NaN, text: "" };
  table.watch(() => {
    const { game, timeline, isRunning } = table;
    const { turn, fellAt, moves } = game.state;
    if (fellAt !== null && fellAt !== flag.at) {
      const { at, wall } = timeline.anchor();
      flag = { at: fellAt, text: new Date(wall - (at - fellAt)).toLocaleTimeString() };
    }
    for (const side of SIDES) drawHalf(game, side, flag.text);
    if (drawn !== game.setting) setText(byId("setting"), settingText(game.setting));
    drawn = game.setting;

    setText(byId("pause"), isRunning || !turn ? "Pause" : "Resume");
    byId<HTMLButtonElement>("pause").disabled = !turn || fellAt !== null;
    // A stray touch in a scramble must do no more than pause.
    for (const tool of document.querySelectorAll<HTMLButtonElement>("[data-stopped]")) tool.disabled = isRunning;
    document.body.classList.toggle("ticking", isRunning);
    byId<HTMLButtonElement>("toss").disabled = turn !== null;

    const stopped = fellAt === null ? "Paused" : `${NAMES[turn ?? "white"]}’s flag fell at ${flag.text}`;
    setText(byId("spoken"), turn ? (isRunning ? `${NAMES[turn]} to play move ${moves[turn] + 1}` : stopped) : "");
    byId("slept").hidden = !isRunning || timeline.doubt < 1000;
    setText(byId("slept"), `The time of day jumped ${clockText(timeline.doubt)}. Did this device sleep? Count it`);
    byId("unstored").hidden = table.isStored;
  });
}
