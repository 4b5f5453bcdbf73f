// Runs the cases on standard input through the page's own code, for test_clock_twins.py.
import { readFileSync } from "node:fs";
import { category } from "./categories";
import { SIDES } from "./control";
import { at, corrected, delayOf, flagAt, fresh, paused, pressed, resumed } from "./engine";
import { readShortForm, shortForm } from "./notation";

const STEPS = {
  look: (_, state) => state,
  press: pressed,
  pause: paused,
  resume: (_, state, now) => resumed(state, now),
  correct: (rules, state, now, side, time, moves) => corrected(rules, state, side, now, { time, moves }),
};

function replay({ rules, steps }) {
  let state = fresh(rules);
  return steps.map(([name, now, ...more]) => {
    state = STEPS[name](rules, state, now, ...more);
    const seen = at(rules, state, now);
    const sides = SIDES.flatMap((side) => [seen.time[side], delayOf(rules, seen, side), seen.moves[side]]);
    return [seen.turn, seen.since !== null, seen.fellAt === null ? null : seen.turn, flagAt(state), ...sides];
  });
}

const JOBS = {
  replay,
  categories: (control) => ["fide", "lichess"].map((body) => category(control, body) ?? null),
  read: (text) => readShortForm(text) ?? null,
  write: shortForm,
};
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map((one) => JOBS[process.argv[2]](one))));
