// The twin of src/flagfall/rules/timing/clock.py, which documents each operation. A test holds the two to the millisecond.
import { type Control, other, periodOf, periodsTime, type Side } from "./control";

export const INCREMENT_TIMES = ["before", "turn", "after"] as const;
export type IncrementTime = (typeof INCREMENT_TIMES)[number];

export interface Rules {
  control: Control;
  increment: IncrementTime;
}

/** Both sides as they stood at `since`, or as they stand while that is null. */
export interface State {
  time: Record<Side, number>;
  moves: Record<Side, number>;
  turn: Side | null;
  delay: number;
  /** How long this turn has taken, pauses apart. */
  spent: number;
  since: number | null;
  fellAt: number | null;
  /** What a lowered move count could not take from each side. It is kept until the next press. */
  owed?: Partial<Record<Side, number>>;
}

export interface Correction {
  time?: number;
  moves?: number;
  added?: number;
}

export function fresh({ control, increment }: Rules): State {
  const starting = (side: Side) => {
    const [first] = periodOf(control[side], 1);
    const advanced = increment === "before" || (increment === "after" && first.base + first.delay === 0);
    return first.base + (advanced ? first.increment : 0);
  };
  const time = { white: starting("white"), black: starting("black") };
  const { delay } = periodOf(control.white, 1)[0];
  return { time, moves: { white: 0, black: 0 }, turn: null, delay, spent: 0, since: null, fellAt: null };
}

export function flagAt(state: State): number | null {
  return state.since === null || !state.turn ? state.fellAt : state.since + state.delay + state.time[state.turn];
}

export function at(rules: Rules, state: State, now: number): State {
  const { turn, since } = state;
  if (since === null || !turn) return state;
  const limit = state.delay + state.time[turn];
  const elapsed = Math.min(Math.max(0, now - since), limit);
  const charged = Math.max(0, elapsed - state.delay);
  const time = { ...state.time };
  time[turn] -= charged;
  if (rules.control.hourglass) time[other(turn)] += charged;
  return {
    ...state,
    time,
    delay: Math.max(0, state.delay - elapsed),
    spent: state.spent + elapsed,
    since: elapsed === limit ? null : since + elapsed,
    fellAt: elapsed === limit ? since + elapsed : null,
  };
}

export function delayOf(rules: Rules, state: State, side: Side): number {
  if (side === (state.turn ?? "white")) return state.delay;
  return periodOf(rules.control[side], state.moves[side] + 1)[0].delay;
}

function begun(rules: Rules, state: State, turn: Side, since: number): State {
  const [period] = periodOf(rules.control[turn], state.moves[turn] + 1);
  const time = { ...state.time };
  if (rules.increment === "turn") time[turn] += period.increment;
  return { ...state, time, turn, delay: period.delay, spent: 0, since, owed: {} };
}

export function pressed(rules: Rules, before: State, now: number): State {
  const state = at(rules, before, now);
  const { turn, since } = state;
  if (!turn) return begun(rules, state, "white", now);
  if (since === null) return state;
  const [time, moves] = [{ ...state.time }, { ...state.moves }];
  moves[turn] += 1;
  const [period, completes] = periodOf(rules.control[turn], moves[turn]);
  const [following] = periodOf(rules.control[turn], moves[turn] + 1);
  if (completes) time[turn] += following.base;
  if (rules.increment !== "turn") time[turn] += (rules.increment === "before" ? following : period).increment;
  return begun(rules, { ...state, time, moves }, other(turn), since);
}

export function paused(rules: Rules, state: State, now: number): State {
  return { ...at(rules, state, now), since: null };
}

export function resumed(state: State, now: number): State {
  return state.turn && state.since === null && state.fellAt === null ? { ...state, since: now } : state;
}

export function corrected(rules: Rules, before: State, side: Side, now: number, change: Correction): State {
  const state = paused(rules, before, now);
  const [time, moves, periods] = [{ ...state.time }, { ...state.moves }, rules.control[side]];
  moves[side] = change.moves ?? moves[side];
  const crossed = periodsTime(periods, moves[side]) - periodsTime(periods, state.moves[side]);
  const balance = change.time ?? time[side] + crossed - (state.owed?.[side] ?? 0);
  time[side] = Math.max(0, balance) + (change.added ?? 0);
  const owed = { ...state.owed, [side]: change.added ? 0 : Math.max(0, -balance) };
  if (side !== state.turn) return { ...state, time, moves, owed };
  return { ...state, time, moves, owed, fellAt: time[side] + state.delay === 0 ? (state.fellAt ?? now) : null };
}
