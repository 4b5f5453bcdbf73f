import type { Side } from "./control";
import { at, type Correction, corrected, fresh, paused, pressed, type Rules, resumed, type State } from "./engine";

export interface Setting extends Rules {
  /** Shows main time plus delay as one figure. */
  oneFigure: boolean;
  name: string;
  /** What the page's address calls it. */
  text: string;
}

/** Plain data, so that it can be stored as it is. */
export interface Game {
  setting: Setting;
  state: State;
  /** The clock just before each move's press, paused: what undo goes back to, and what the chart draws. */
  history: State[];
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

/** The past moves by the same amount, so that a penalty survives the undoing of the press that earned it. */
export function correct(game: Game, side: Side, now: number, change: Correction): Game {
  const before = at(game.setting, game.state, now);
  const state = corrected(game.setting, before, side, now, change);
  const shifted = (past: State, key: "time" | "moves") => ({
    ...past[key],
    [side]: Math.max(0, past[key][side] + state[key][side] - before[key][side]),
  });
  const history = game.history.map((past) => ({ ...past, time: shifted(past, "time"), moves: shifted(past, "moves") }));
  return { ...game, state, history };
}

export function undo(game: Game): Game {
  const state = game.history[game.history.length - 1];
  return state ? { ...game, state, history: game.history.slice(0, -1) } : game;
}
