import type { Side } from "./control";
import {
  at,
  type Correction,
  corrected,
  delayOf,
  fresh,
  paused,
  pressed,
  type Rules,
  resumed,
  type State,
} from "./engine";

export interface Setting extends Rules {
  /** Shows main time plus delay as one figure. */
  oneFigure: boolean;
  name: string;
  /** What the page's address calls it. */
  text: string;
}

/** With `withDelay`, the time is the one figure that holds both main time and delay. */
export type Ruling = Correction & { side: Side; withDelay?: boolean };

/** The clock just before a move's press, paused, and the rulings made since that press. */
type Press = State & { rulings?: Ruling[] };

/** Plain data, so that it can be stored as it is. */
export interface Game {
  setting: Setting;
  state: State;
  /** What undo goes back to, and what the chart draws. */
  history: Press[];
}

export const newGame = (setting: Setting): Game => ({ setting, state: fresh(setting), history: [] });

export const settled = (game: Game, now: number): Game => ({ ...game, state: at(game.setting, game.state, now) });

/** Black starts the game; after that only the mover's own half answers, so a bounce is one press. */
export function mayPress({ turn, since }: State, side?: Side): boolean {
  return turn ? since !== null && (side ?? turn) === turn : side !== "white";
}

export function press(game: Game, now: number, side?: Side): Game {
  const { setting, history } = game;
  const state = at(setting, game.state, now);
  if (!mayPress(state, side)) return game;
  const next = pressed(setting, state, now);
  return { setting, state: next, history: state.turn ? [...history, paused(setting, state, now)] : history };
}

export function pauseOrResume(game: Game, now: number): Game {
  const { setting, state } = settled(game, now);
  return { ...game, state: state.since === null ? resumed(state, now) : paused(setting, state, now) };
}

export function correct(game: Game, now: number, ruling: Ruling): Game {
  const { setting, history } = game;
  const { side, time, withDelay } = ruling;
  let state = corrected(setting, game.state, side, now, ruling);
  if (withDelay && time !== undefined) {
    const main = Math.max(0, time - delayOf(setting, state, side));
    state = corrected(setting, game.state, side, now, { ...ruling, time: main });
  }
  const noted = history.slice(-1).map((last) => ({ ...last, rulings: [...(last.rulings ?? []), ruling] }));
  return { setting, state, history: [...history.slice(0, -1), ...noted] };
}

/** Goes back to before the last press and makes the rulings since then again, so what was typed stands as typed. */
export function undo(game: Game, now: number): Game {
  const last = game.history[game.history.length - 1];
  if (!last) return game;
  const { rulings = [], ...state } = last;
  const before: Game = { ...game, state, history: game.history.slice(0, -1) };
  return rulings.reduce((ruled, ruling) => correct(ruled, now, ruling), before);
}
