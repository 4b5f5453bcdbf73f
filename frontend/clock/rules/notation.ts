// The one spelling that the clock reads by itself. Every other is the server's to read.
import { type Control, forBoth, isOdds, MINUTE, type Period, SECOND } from "./control";

const NUMBER = String.raw`(\d+(?:\.\d+)?)`;
const PERIOD = new RegExp(
  String.raw`^(?:([1-9]\d*)(?: moves)?/)?${NUMBER} ?(s|min)? ?[+|] ?${NUMBER}s?(?: d${NUMBER}s?)?$`,
);
const HOURGLASS = new RegExp(`^${NUMBER} ?(s|sec|min) hourglass$`);

/**
 * A large bare number may be seconds, as in PGN's `180+2`. A small one may be hours after a move count, as in `40/2`,
 * or in a later period, as in `40/120+0, 1+0`.
 */
const isDoubtful = (bare: number, hasMoves: boolean, isLater: boolean) =>
  bare >= 180 || (hasMoves && bare < 60) || (isLater && bare > 0 && bare <= 3);
const inMs = (amount: string | undefined, unit: number) => Math.round(Number(amount ?? 0) * unit);
const unitOf = (name: string | undefined) => (name?.startsWith("s") ? SECOND : MINUTE);

/** `doubtful` says that the text has another possible meaning. */
export function readShortForm(typed: string): { control: Control; doubtful: boolean } | undefined {
  const text = typed.trim().toLowerCase();
  let doubtful = false;
  const readPeriods = (list: string): Period[] | undefined => {
    const periods: Period[] = [];
    for (const part of list.replace(/(\/[^,]+) repeating$/, "$1").split(",")) {
      const match = PERIOD.exec(part.trim());
      if (!match || periods.some((period) => period.moves === null)) return undefined;
      const [, moves, base, unit, increment, delay] = match;
      if (!unit && isDoubtful(Number(base), Boolean(moves), periods.length > 0)) doubtful = true;
      periods.push({
        base: inMs(base, unitOf(unit)),
        increment: inMs(increment, SECOND),
        delay: inMs(delay, SECOND),
        moves: moves ? Number(moves) : null,
      });
    }
    // In `40/90+30` alone, the 30 may be a second period.
    if (periods[periods.length - 1]?.moves && !list.endsWith("repeating")) doubtful = true;
    return periods;
  };
  const glass = HOURGLASS.exec(text);
  if (glass) {
    const period = { base: inMs(glass[1], unitOf(glass[2])), increment: 0, delay: 0, moves: null };
    return { control: forBoth([period], true), doubtful };
  }
  const odds = /^white (.+?)[,;] black (.+)$/.exec(text);
  const [white, black] = [readPeriods(odds?.[1] ?? text), readPeriods(odds?.[2] ?? text)];
  return white && black && { control: { white, black, hourglass: false }, doubtful };
}

function periodsText(periods: Period[]): string {
  const hasDelay = periods.some((period) => period.delay > 0);
  const repeats = Boolean(periods[periods.length - 1]?.moves);
  const texts = periods.map(({ base, increment, delay, moves }, index) => {
    const doubtful = isDoubtful(base / MINUTE, moves !== null, index > 0);
    const spelledOut = base % MINUTE > 0 || doubtful || (repeats && moves !== null);
    const count = moves ? `${moves}${spelledOut ? " moves" : ""}/` : "";
    const time = base % MINUTE ? `${base / SECOND}s` : `${base / MINUTE}${spelledOut ? "min" : ""}`;
    const unit = spelledOut && moves ? "s" : "";
    return `${count}${time}+${increment / SECOND}${unit}${hasDelay ? ` d${delay / SECOND}` : ""}`;
  });
  return texts.join(", ") + (repeats ? " repeating" : "");
}

export function shortForm(control: Control): string {
  const base = control.white[0]?.base ?? 0;
  if (control.hourglass) return `${base % MINUTE ? `${base / SECOND} sec` : `${base / MINUTE} min`} hourglass`;
  const [white, black] = [control.white, control.black].map(periodsText);
  return isOdds(control) ? `White ${white}, Black ${black}` : `${white}`;
}
