"""Measure the house players: the ladder, won endings, and their errors beside those of people.

python benchmarks/house.py [--parts ladder endings errors] [--games N] [--match 700:400 ...] [--positions N] [--json]

The errors need FLAGFALL_CORPUS to name a folder with human-games.jsonl.gz.
"""

import argparse
import json
import os
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Idle threads spin, and would count as the players' time.

import chess
from house_blunders import errors, samples
from house_matches import RANDOM, STOCKFISH, Match, mates_bare_king, play, wilson_interval

MATCHES = ("400:random", "700:400", "1000:700", "1300:1000", "1600:1300", "1900:1600", "1900:sf1600")
ENDING_STRENGTHS = (700, 1300)
# The lowest and highest rating of the people, and the house player's strength if it is not their own.
BANDS = ((0, 850, 400), (0, 1000, None), (1000, 1300, None), (1300, 1600, None), (1600, 2000, None))
CHUNK = 250

Row = tuple[str, dict[str, object]]
"""In words, and for JSON."""


def share(part: float, whole: int) -> str:
    if not whole:
        return "none seen"
    low, high = wilson_interval(part / whole, whole)
    return f"{part / whole:.1%} ({low:.1%} to {high:.1%})"


def ladder(pool: Executor, matches: list[Match], games: int, stockfish: str | None) -> Iterator[Row]:
    for match in matches:
        played = list(pool.map(partial(play, match, stockfish), range(games)))
        points = [game.points for game in played]
        cpu_ms = sorted(ms for game in played for ms in game.cpu_ms)
        wins, draws, losses = map(points.count, (1, 0.5, 0))
        mean, p99, score = sum(cpu_ms) / len(cpu_ms), cpu_ms[len(cpu_ms) * 99 // 100], sum(points) / games
        yield (
            f"{match.strength:>4} v {match.opponent:<7} +{wins} ={draws} -{losses}  {share(sum(points), games)}"
            f"  CPU a move: mean {mean:.0f} ms, 99th percentile {p99:.0f} ms",
            {"strength": match.strength, "opponent": match.opponent, "wins": wins, "draws": draws, "losses": losses}
            | {"score": score, "score_95": wilson_interval(score, games), "mean_cpu_ms": mean, "p99_cpu_ms": p99},
        )


def endings(pool: Executor, tries: int, stockfish: str | None) -> Iterator[Row]:
    for strength in ENDING_STRENGTHS:
        for piece in chess.QUEEN, chess.ROOK:
            mates, name = (
                sum(pool.map(partial(mates_bare_king, strength, piece, stockfish), range(tries))),
                chess.piece_name(piece),
            )
            yield (
                f"{strength:>4} mates with a {name}: {share(mates, tries)}",
                {"strength": strength, "piece": name, "mates": mates, "tries": tries},
            )


def error_rates(pool: Executor, games: Path, positions: int, stockfish: str | None) -> Iterator[Row]:
    for low, high, strength in BANDS:
        chosen = samples(games, low, high, positions)
        chunks = [chosen[start : start + CHUNK] for start in range(0, len(chosen), CHUNK)]
        counts: Counter[str] = sum(pool.map(partial(errors, strength, stockfish), chunks), Counter())
        lines = [f"people rated {low} to {high - 1}, house at {strength or 'their rating'}: {len(chosen)} positions"]
        for who in "people", "house":
            blunders = share(counts[f"{who}_blunder"], len(chosen)) if stockfish else "not judged"
            lines.append(
                f"  {who:<6} hang {share(counts[f'{who}_hang'], len(chosen))}  blunder {blunders}"
                f"  take a free queen {counts[f'{who}_take_queen']} of {counts['free_queens']}"
            )
        yield "\n".join(lines), {"low": low, "high": high, "strength": strength, **counts}


def pairing(text: str) -> Match:
    strength, opponent = text.split(":")
    if opponent != RANDOM and not opponent.removeprefix(STOCKFISH).isdecimal():
        raise ValueError(text)
    return Match(int(strength), opponent)


def main() -> None:
    parts = ["ladder", "endings", "errors"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--games", type=int, default=100, help="games a match, and tries an ending (default: 100)")
    parser.add_argument("--match", type=pairing, nargs="+", help="such as 700:400, 400:random or 1700:sf1700")
    parser.add_argument("--positions", type=int, default=2000, help="positions a band (default: 2000)")
    parser.add_argument("--stockfish", default="stockfish", help="its path, if not on PATH or in /usr/games")
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    options = parser.parse_args()
    if min(options.games, options.positions, options.processes) < 1:
        parser.error("--games, --positions and --processes must be at least 1")

    matches = options.match or [pairing(text) for text in MATCHES]
    stockfish = shutil.which(options.stockfish, path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if not stockfish:
        print(f"Skipping what needs Stockfish: {options.stockfish} was not found. See --stockfish.", file=sys.stderr)
        matches = [match for match in matches if not match.needs_stockfish]
    people = Path(os.environ.get("FLAGFALL_CORPUS", "")) / "human-games.jsonl.gz"
    if "errors" in options.parts and not people.exists():
        print("Skipping the errors: FLAGFALL_CORPUS names no folder with human-games.jsonl.gz.", file=sys.stderr)
        options.parts = [part for part in options.parts if part != "errors"]

    with ProcessPoolExecutor(options.processes) as pool:
        rows = {
            "ladder": ladder(pool, matches, options.games, stockfish),
            "endings": endings(pool, options.games, stockfish),
            "errors": error_rates(pool, people, options.positions, stockfish),
        }
        for part in options.parts:
            for words, fields in rows[part]:
                print(json.dumps({"part": part, **fields}) if options.json else words, flush=True)


if __name__ == "__main__":
    main()
