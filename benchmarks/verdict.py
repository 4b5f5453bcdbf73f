"""Measure the mate solver on labelled positions, beside a plain search and python-chess's count of material.

FLAGFALL_CORPUS=DIR python benchmarks/verdict.py [--files real unfair hard] [--every N] [--baseline-every N] [--reflect]
    [--against PYTHON]

With --against, the Flagfall that another Python has installed answers the same questions, turn and turn about with
this one. That Python runs this file too, so it uses only the public library.

Budgets and totals are in processor time, so that other work on the machine changes them little. The status is 1 if the
solver gives a wrong answer.
"""

import argparse
import heapq
import itertools
import json
import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

import chess

from flagfall import judge_timeout

FILES = {"real": ("mate-real.txt", 1.0), "unfair": ("unfair-timeouts.txt", 1.0), "hard": ("mate-hard.txt", 2.0)}
VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
QUESTIONS_A_TURN = 50
MOST_POSITIONS = 300_000

Answer = tuple[bool | None, int]
"""Whether the side can mate, and the plies of the line that shows it, or 0."""
Question = tuple[chess.Board, chess.Color, bool]
Method = Callable[[chess.Board, chess.Color, Callable[[], bool]], Answer]


@dataclass
class Tally:
    decided: int = 0
    wrong: int = 0
    seconds: list[float] = field(default_factory=list)
    plies: list[int] = field(default_factory=list)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.decided + other.decided,
            self.wrong + other.wrong,
            self.seconds + other.seconds,
            self.plies + other.plies,
        )

    def __str__(self) -> str:
        asked, ordered = len(self.seconds), sorted(self.seconds)
        return (
            f"{self.decided:>6} of {asked:<6} decided ({self.decided / asked:7.2%})  {self.wrong:>4} wrong  "
            f"total {sum(ordered):7.1f} s  median {ordered[asked // 2] * 1000:6.2f} ms"
        ) + (f"  median line {statistics.median(self.plies):g} plies" if self.plies else "")


def solver(board: chess.Board, colour: chess.Color, stop: Callable[[], bool]) -> Answer:
    verdict = judge_timeout(board, not colour, positions=MOST_POSITIONS, stop=stop)
    return verdict.can_mate, len(verdict.line)


def material_rule(board: chess.Board, colour: chess.Color, _stop: Callable[[], bool]) -> Answer:
    return not board.has_insufficient_material(colour), 0


def baseline(board: chess.Board, colour: chess.Color, stop: Callable[[], bool]) -> Answer:
    return plain_search(board, colour, stop), 0


def plain_search(board: chess.Board, colour: chess.Color, stop: Callable[[], bool]) -> bool | None:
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


def measure(method: Method, asked: Iterable[Question], seconds: float) -> Tally:
    tally = Tally()
    for board, colour, truth in asked:
        start = time.process_time()
        answer, plies = method(board, colour, lambda: time.process_time() - start > seconds)  # noqa: B023 - used at once
        tally.seconds.append(time.process_time() - start)
        tally.decided += answer is not None
        tally.wrong += answer is not None and answer != truth
        tally.plies += [plies] if plies else []
    return tally


def side_by_side(python: str, asked: Iterator[Question], seconds: float) -> tuple[Tally, Tally]:
    """This installation's tally and the other's. Short turns give both the same load on the machine."""
    ours, theirs = Tally(), Tally()
    command = [python, "-I", __file__, "--serve"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as other:
        assert other.stdin and other.stdout
        while turn := list(itertools.islice(asked, QUESTIONS_A_TURN)):
            written = [(board.fen(), colour, truth) for board, colour, truth in turn]
            print(json.dumps([seconds, written]), file=other.stdin, flush=True)
            if not (reply := other.stdout.readline()):
                sys.exit(f"{python} stopped before it had answered.")
            theirs += Tally(**json.loads(reply))
            ours += measure(solver, turn, seconds)
    return ours, theirs


def serve() -> None:
    """The other end of `side_by_side`."""
    for line in sys.stdin:
        seconds, written = json.loads(line)
        tally = measure(solver, [(chess.Board(fen), colour, truth) for fen, colour, truth in written], seconds)
        print(json.dumps(asdict(tally)), flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--files", nargs="+", choices=FILES, default=list(FILES))
    parser.add_argument("--every", type=int, default=1, help="ask only every Nth line")
    parser.add_argument(
        "--baseline-every", type=int, default=10, help="of those, race the baseline on every Nth; 0: none"
    )
    parser.add_argument("--reflect", action="store_true", help="swap the colours, and left for right")
    parser.add_argument("--against", metavar="PYTHON", help="race the Flagfall that this Python has installed")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        serve()
        return 0
    if not (corpus := os.environ.get("FLAGFALL_CORPUS")):
        parser.error("FLAGFALL_CORPUS must name the folder that holds the position files")

    wrong = 0
    files = [(Path(corpus) / name, seconds) for name, seconds in map(FILES.__getitem__, options.files)]
    for path, seconds in files:
        print(f"{path.name}, {seconds:g} s a question")
        asked = questions(path, options.every, reflect=options.reflect)
        if options.against:
            ours, theirs = side_by_side(options.against, asked, seconds)
            print(f"  solver    {ours}\n  other     {theirs}")
            print(f"  time_ratio_to_other {sum(ours.seconds) / sum(theirs.seconds):.3f}")
        else:
            ours = measure(solver, asked, seconds)
            print(f"  solver    {ours}")
        wrong += ours.wrong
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
