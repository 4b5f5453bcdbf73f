// The time spent on each move: White's bars rise, and Black's hang.
import { byId, setText } from "../shared/dom";
import { clockText } from "../shared/time";
import { fill, make } from "./elements";
import { NAMES, SIDES, type Side } from "./rules/control";
import type { Game } from "./rules/game";

const HALF_HEIGHT = 50;
const FEWEST_COLUMNS = 12;

const spentText = (ms: number) => (ms < 60_000 ? `${(ms / 1000).toFixed(1)} s` : clockText(ms));

function bar(side: Side, index: number, share: number): SVGElement {
  const height = Math.max(0.5, share * HALF_HEIGHT);
  const rectangle = document.createElementNS("http://www.w3.org/2000/svg", "rect");
  const attributes = { class: side, x: index + 0.1, y: side === "white" ? -height : 0, width: 0.8, height };
  for (const [name, value] of Object.entries(attributes)) rectangle.setAttribute(name, String(value));
  return rectangle;
}

export function drawChart({ history, state }: Game): void {
  const turns = state.fellAt === null ? history : [...history, state];
  const spentBy = (side: Side) => turns.filter((past) => past.turn === side).map((past) => past.spent);
  const spent = { white: spentBy("white"), black: spentBy("black") };
  const longest = Math.max(1, ...spent.white, ...spent.black);
  byId("no-moves").hidden = turns.length > 0;
  byId("some-moves").hidden = turns.length === 0;

  const columns = Math.max(FEWEST_COLUMNS, spent.white.length);
  byId("bars").setAttribute("viewBox", `0 ${-HALF_HEIGHT} ${columns} ${2 * HALF_HEIGHT}`);
  const bars = SIDES.flatMap((side) => spent[side].map((ms, index) => bar(side, index, ms / longest)));
  fill(byId("bars"), bars);
  for (const side of SIDES) {
    const [total, most] = [spent[side].reduce((sum, ms) => sum + ms, 0), Math.max(0, ...spent[side])];
    const peak = spent[side].length ? `, longest ${spentText(most)} on move ${spent[side].indexOf(most) + 1}` : "";
    setText(byId(`total-${side}`), `${NAMES[side]}: ${spentText(total)} in all${peak}`);
  }
  const cell = (ms: number | undefined) => make("td", ms === undefined ? "" : spentText(ms));
  const rows = spent.white.map((ms, index) =>
    make("tr", make("td", `${index + 1}`), cell(ms), cell(spent.black[index])),
  );
  fill(byId("move-times"), rows);
}
