"""Measure the mate solver on labelled positions, beside a plain search and python-chess's count of material.

FLAGFALL_CORPUS=DIR python benchmarks/verdict.py [--files real unfair hard] [--every N] [--baseline-every N] [--reflect]

Budgets and totals are in processor time, so that other work on the machine changes them little. The status is 1 if the
solver gives a wrong answer.
"""

import argparse
import heapq
import os
import resource
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import chess

from flagfall.rules.verdict.budget import MAX_POSITIONS, Budget
from flagfall.rules.verdict.solver import find_mate

FILES = {"real": ("mate-real.txt", 1.0), "unfair": ("unfair-timeouts.txt", 1.0), "hard": ("mate-hard.txt", 2.0)}
VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}

Question = tuple[chess.Board, chess.Color, bool]
Method = Callable[[chess.Board, chess.Color, Callable[[], bool]], bool | None]


@dataclass
class Tally:
    decided: int = 0
    wrong: int = 0
    seconds: list[float] = field(default_factory=list)

    def __str__(self) -> str:
        asked, ordered = len(self.seconds), sorted(self.seconds)
        return (
            f"{self.decided:>6} of {asked:<6} decided ({self.decided / asked:7.2%})  {self.wrong:>4} wrong  "
            f"total {sum(ordered):7.1f} s  median {ordered[asked // 2] * 1000:6.1f} ms"
        )


def solver(board: chess.Board, colour: chess.Color, stop: Callable[[], bool]) -> bool | None:
    return find_mate(board, colour, Budget(MAX_POSITIONS, stop)).can_mate


def material_rule(board: chess.Board, colour: chess.Color, _stop: Callable[[], bool]) -> bool:
    return not board.has_insufficient_material(colour)


def baseline(board: chess.Board, colour: chess.Color, stop: Callable[[], bool]) -> bool | None:
    """Best-first on python-chess, by the distance of the winner's men from the other king and by material."""

    def cost(position: chess.Board) -> float:
        king = chess.msb(position.kings & position.occupied_co[not colour])
        ours = [chess.square_distance(square, king) for square in chess.scan_forward(position.occupied_co[colour])]
        lead = sum(
            value
            * (position.pieces_mask(kind, colour).bit_count() - position.pieces_mask(kind, not colour).bit_count())
            for kind, value in VALUES.items()
        )
        return sum(ours) / len(ours) - lead

    if board.is_checkmate():
        return board.turn != colour
    queue, seen = [(0.0, 0, board.copy(stack=False))], {board._transposition_key()}
    while queue:
        if stop():
            return None
        _, _, position = heapq.heappop(queue)
        if position.has_insufficient_material(colour):
            continue
        for move in position.legal_moves:
            position.push(move)
            if (key := position._transposition_key()) not in seen:
                seen.add(key)
                if position.turn != colour and position.is_checkmate():
                    return True
                heapq.heappush(queue, (cost(position), -len(seen), position.copy(stack=False)))
            position.pop()
    return False


def questions(path: Path, every: int, *, reflect: bool = False) -> Iterator[Question]:
    """Both sides of a labelled line. A bare FEN is a draw on time in which the side to move flagged."""
    for line in path.read_text().splitlines()[::every]:
        label, _, fen = line.partition(" ")
        if len(label) == 2:
            asked = [(chess.Board(fen), chess.WHITE, "W" in label), (chess.Board(fen), chess.BLACK, "B" in label)]
        else:
            asked = [(board := chess.Board(line), not board.turn, False)]
        for board, colour, truth in asked:
            if not reflect:
                yield board, colour, truth
            elif board.castling_rights:
                yield board.mirror(), not colour, truth
            else:
                yield board.mirror().transform(chess.flip_horizontal), not colour, truth


def measure(method: Method, asked: Iterator[Question], seconds: float) -> Tally:
    tally = Tally()
    for board, colour, truth in asked:
        start = time.process_time()
        answer = method(board, colour, lambda: time.process_time() - start > seconds)  # noqa: B023 - used at once
        tally.seconds.append(time.process_time() - start)
        tally.decided += answer is not None
        tally.wrong += answer is not None and answer != truth
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--files", nargs="+", choices=FILES, default=list(FILES))
    parser.add_argument("--every", type=int, default=1, help="ask only every Nth line")
    parser.add_argument(
        "--baseline-every", type=int, default=10, help="of those, race the baseline on every Nth; 0: none"
    )
    parser.add_argument("--reflect", action="store_true", help="swap the colours, and left for right")
    options = parser.parse_args()
    if not (corpus := os.environ.get("FLAGFALL_CORPUS")):
        parser.error("FLAGFALL_CORPUS must name the folder that holds the position files")

    wrong = 0
    files = [(Path(corpus) / name, seconds) for name, seconds in map(FILES.__getitem__, options.files)]
    for path, seconds in files:
        print(f"{path.name}, {seconds:g} s a question")
        ours = measure(solver, questions(path, options.every, reflect=options.reflect), seconds)
        wrong += ours.wrong
        print(f"  solver    {ours}")
        print(f"  material  {measure(material_rule, questions(path, options.every), seconds)}", flush=True)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    print(f"peak memory, before any baseline: {peak:.0f} MB")

    for path, seconds in files if options.baseline_every else []:
        every = options.every * options.baseline_every
        ours, theirs = (measure(method, questions(path, every), seconds) for method in (solver, baseline))
        print(f"{path.name}, one line in {every}\n  solver    {ours}\n  baseline  {theirs}")
        print(f"  time_ratio {sum(ours.seconds) / sum(theirs.seconds):.3f}", flush=True)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
