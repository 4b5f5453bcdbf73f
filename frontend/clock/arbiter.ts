// Corrections, penalties and undo.
import { byId, setText } from "../shared/dom";
import { minutesAndSeconds } from "../shared/time";
import { MINUTE, NAMES, SECOND, SIDES, type Side } from "./control";
import { closeSheets, field, onClick, onSubmit, openSheet } from "./elements";
import { shownTime } from "./face";
import { correct, pauseOrResume, undo } from "./game";
import type { Table } from "./table";

const UNITS = { hours: 60 * MINUTE, minutes: MINUTE, seconds: SECOND } as const;

export function offerCorrections(table: Table): void {
  const form = byId<HTMLFormElement>("corrections");
  const input = (side: Side, name: string) => field(byId(`correct-${side}`), name);
  const isEdited = (box: HTMLInputElement) => box.value !== box.defaultValue;

  const show = (said = "") => {
    const { game } = table;
    for (const side of SIDES) {
      const whole = Math.floor(shownTime(game, side) / SECOND);
      const [hours, minutes, seconds] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
      for (const [name, value] of Object.entries({ hours, minutes, seconds, moves: game.state.moves[side] })) {
        input(side, name).defaultValue = String(value);
      }
    }
    form.reset();
    byId<HTMLButtonElement>("undo").disabled = game.history.length === 0;
    byId<HTMLButtonElement>("play-on").disabled = game.state.turn === null;
    setText(byId("ruling"), said);
  };

  /** Only what was edited is set, so an untouched time keeps its fraction of a second. */
  const apply = (): boolean => {
    if (!form.reportValidity()) return false;
    for (const side of SIDES) {
      const units = Object.entries(UNITS).map(([name, unit]) => [input(side, name), unit] as const);
      const typed = units.reduce((sum, [box, unit]) => sum + Number(box.value) * unit, 0);
      const delayShown = shownTime(table.game, side) - table.game.state.time[side];
      const time = units.some(([box]) => isEdited(box)) ? Math.max(0, typed - delayShown) : undefined;
      const moves = isEdited(input(side, "moves")) ? Number(input(side, "moves").value) : undefined;
      if ((time ?? moves) !== undefined) table.change((game, now) => correct(game, side, now, { time, moves }));
    }
    return true;
  };

  onClick("open-arbiter", () => {
    show();
    openSheet("arbiter");
  });
  onSubmit(form, () => apply() && closeSheets());
  for (const side of SIDES) {
    for (const minutes of [1, 2]) {
      onClick(`add-${side}-${minutes}`, () => {
        if (!apply()) return;
        table.change((game, now) => correct(game, side, now, { time: game.state.time[side] + minutes * MINUTE }));
        show(`${NAMES[side]} now has ${minutesAndSeconds(Math.floor(shownTime(table.game, side) / SECOND))}.`);
      });
    }
  }
  onClick("undo", () => {
    if (!apply()) return;
    table.change(undo);
    show(`The last press is undone. ${NAMES[table.game.state.turn ?? "white"]} is to move.`);
  });
  onClick("play-on", () => {
    if (!apply()) return;
    const { turn, fellAt } = table.game.state;
    if (turn && fellAt !== null) return show(`${NAMES[turn]} has no time. Add some, or undo the last press.`);
    closeSheets();
    table.change(pauseOrResume);
  });
}
