"""Measure the house players: against each other, a random mover and a weakened Stockfish.

python benchmarks/house.py [--games N] [--match 700:400 ...] [--json]
"""

import argparse
import json
import math
import os
import shutil
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from random import Random

import chess
import chess.engine

from flagfall.house.player import Turn, decide

PROCESSES = 2
AMPLE_CLOCK_MS = 600_000
# At the strengths of the ladder, Stockfish settles on its move at a shallow depth; searching on only takes longer.
STOCKFISH_LIMIT = chess.engine.Limit(depth=8)
Z_95 = 1.96
RANDOM = "random"
STOCKFISH = "sf"
MATCHES = ("400:random", "700:400", "1000:700", "1300:1000", "1700:1400", "1350:sf1350", "1700:sf1700")


@dataclass(frozen=True, slots=True)
class Match:
    strength: int
    opponent: str  # a strength, "random", or "sf" and a UCI_Elo

    @property
    def needs_stockfish(self) -> bool:
        return self.opponent.startswith(STOCKFISH)


@dataclass(frozen=True, slots=True)
class Game:
    points: float
    cpu_ms: list[float]  # for each move of the measured player


@dataclass(frozen=True, slots=True)
class Result:
    strength: int
    opponent: str
    wins: int
    draws: int
    losses: int
    score: float
    score_95: tuple[float, float]
    mean_cpu_ms: float
    p99_cpu_ms: float


def play(match: Match, number: int, stockfish: str | None) -> Game:
    """Play one game to its end by the server's rules. Colours alternate with `number`."""
    board, colour = chess.Board(), number % 2 == 0
    random = Random(f"{match}/{number}")
    cpu_ms = []

    def house_move(strength: int) -> chess.Move:
        moves = tuple(move.uci() for move in board.move_stack)
        return chess.Move.from_uci(decide(Turn(moves, strength, AMPLE_CLOCK_MS, 0, random.getrandbits(32))).move)

    with ExitStack() as stack:
        engine = None
        if match.needs_stockfish and stockfish:
            engine = stack.enter_context(chess.engine.SimpleEngine.popen_uci(stockfish))
            engine.configure({"UCI_LimitStrength": True, "UCI_Elo": int(match.opponent.removeprefix(STOCKFISH))})
        while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
            if board.turn == colour:
                started = time.process_time()
                board.push(house_move(match.strength))
                cpu_ms.append(1000 * (time.process_time() - started))
            elif engine:
                reply = engine.play(board, STOCKFISH_LIMIT).move
                assert reply is not None
                board.push(reply)
            elif match.opponent == RANDOM:
                board.push(random.choice(list(board.legal_moves)))
            else:
                board.push(house_move(int(match.opponent)))
    return Game(float(board.turn != colour) if board.is_checkmate() else 0.5, cpu_ms)


def wilson_interval(score: float, games: int) -> tuple[float, float]:
    """A 95% interval that stays honest at 0% and 100%. Draws make it a little too wide."""
    weight = Z_95**2 / games
    centre = score + weight / 2
    margin = math.sqrt(weight * score * (1 - score) + weight**2 / 4)
    return round((centre - margin) / (1 + weight), 3), round((centre + margin) / (1 + weight), 3)


def measure(matches: list[Match], games: int, stockfish: str | None) -> Iterator[Result]:
    with ProcessPoolExecutor(PROCESSES) as pool:
        for match in matches:
            played = list(pool.map(play, [match] * games, range(games), [stockfish] * games))
            points = [game.points for game in played]
            cpu_ms = sorted(ms for game in played for ms in game.cpu_ms)
            score = sum(points) / games
            yield Result(
                strength=match.strength,
                opponent=match.opponent,
                wins=points.count(1),
                draws=points.count(0.5),
                losses=points.count(0),
                score=round(score, 3),
                score_95=wilson_interval(score, games),
                mean_cpu_ms=round(sum(cpu_ms) / len(cpu_ms), 1),
                p99_cpu_ms=round(cpu_ms[len(cpu_ms) * 99 // 100], 1),
            )


def describe(result: Result) -> str:
    low, high = result.score_95
    return (
        f"{result.strength:>4} v {result.opponent:<7} +{result.wins} ={result.draws} -{result.losses}"
        f"  {result.score:.0%} (95%: {low:.0%} to {high:.0%})"
        f"  CPU a move: mean {result.mean_cpu_ms:.0f} ms, 99th percentile {result.p99_cpu_ms:.0f} ms"
    )


def pairing(text: str) -> Match:
    strength, opponent = text.split(":")
    if opponent != RANDOM and not opponent.removeprefix(STOCKFISH).isdecimal():
        raise ValueError(text)
    return Match(int(strength), opponent)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the strength of the house players.")
    parser.add_argument("--games", type=int, default=24, help="games a match (default: 24)")
    parser.add_argument("--match", type=pairing, nargs="+", help="such as 700:400, 400:random or 1700:sf1700")
    parser.add_argument("--stockfish", default="stockfish", help="its path, if not on PATH or in /usr/games")
    parser.add_argument("--json", action="store_true", help="print JSON")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")

    matches = options.match or [pairing(text) for text in MATCHES]
    stockfish = shutil.which(options.stockfish, path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if not stockfish and any(match.needs_stockfish for match in matches):
        print(f"Skipping the Stockfish matches: {options.stockfish} was not found. See --stockfish.", file=sys.stderr)
        matches = [match for match in matches if not match.needs_stockfish]

    results = measure(matches, options.games, stockfish)
    if options.json:
        print(json.dumps([asdict(result) for result in results], indent=2))
    else:
        for result in results:
            print(describe(result), flush=True)


if __name__ == "__main__":
    main()
