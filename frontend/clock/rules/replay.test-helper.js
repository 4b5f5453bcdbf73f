// Runs the cases on standard input through the page's own code, for test_clock_twins.py.
import { readFileSync } from "node:fs";
import { category } from "./categories";
import { SIDES } from "./control";
import { at, delayOf, flagAt, paused, resumed } from "./engine";
import { correct, newGame, press, undo } from "./game";
import { readShortForm, shortForm } from "./notation";

const STEPS = {
  look: (game) => game,
  press,
  pause: (game, now) => ({ ...game, state: paused(game.setting, game.state, now) }),
  resume: (game, now) => ({ ...game, state: resumed(game.state, now) }),
  correct: (game, now, side, time, moves, added) => correct(game, now, { side, time, moves, added }),
  undo,
};

function replay({ rules, steps }) {
  let game = newGame(rules);
  return steps.map(([name, now, ...more]) => {
    game = STEPS[name](game, now, ...more);
    const { state } = game;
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
