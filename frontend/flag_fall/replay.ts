// Steps through the mating line. The server sent the position after each move.
import type { Key } from "@lichess-org/chessground/types";
import { byId, setText } from "../shared/dom";
import { groundOn } from "./ground";

export function offerReplay(): void {
  const board = byId("replay");
  const moves = [...byId("line").querySelectorAll("button")];
  const ground = groundOn(board, { fen: board.dataset.fen, viewOnly: true });
  board.setAttribute("role", "img");
  let shown = 0;

  const show = (wanted: number) => {
    shown = Math.max(0, Math.min(wanted, moves.length));
    const current = moves[shown - 1];
    const { fen, uci } = (current ?? board).dataset;
    ground.set({ fen, lastMove: uci ? [uci.slice(0, 2) as Key, uci.slice(2, 4) as Key] : undefined });
    board.setAttribute("aria-label", `The position ${fen}`);
    for (const move of moves) move.setAttribute("aria-current", String(move === current));
  };
  const go = (wanted: number) => {
    show(wanted);
    setText(byId("announcer"), moves[shown - 1]?.textContent ?? "The position when the flag fell");
  };

  const steps = [
    { id: "first", key: "Home", to: () => 0 },
    { id: "back", key: "ArrowLeft", to: () => shown - 1 },
    { id: "forward", key: "ArrowRight", to: () => shown + 1 },
    { id: "last", key: "End", to: () => moves.length },
  ];
  for (const { id, to } of steps) byId(id).addEventListener("click", () => go(to()));
  byId("ruling").addEventListener("keydown", (event) => {
    const step = steps.find(({ key }) => key === event.key);
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    go(step.to());
  });
  byId("line").classList.add("replayable");
  moves.forEach((move, index) => {
    move.disabled = false;
    move.addEventListener("click", () => go(index + 1));
  });
  byId("stepper").hidden = false;
  show(0);
}
