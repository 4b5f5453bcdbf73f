"""How the trainer's finds agree with an engine, and its difficulties with Lichess's ratings."""

import argparse
import gzip
import json
import time
from collections import Counter
from itertools import islice
from pathlib import Path

import chess
import chess.engine
import numpy as np

from flagfall.rules.puzzles.difficulty import estimate
from flagfall.rules.puzzles.finding import puzzles_in
from flagfall.rules.puzzles.lichess import ExistingPuzzles, Tally, new_puzzles
from flagfall.rules.puzzles.puzzle import Puzzle
from flagfall.rules.puzzles.starter import starter_set

ENGINE_NODES = 150_000
CLEAR_GAP = 150
MATE_SCORE = 10_000


def difficulty(file: Path) -> None:
    puzzles = list(new_puzzles([file.read_text("utf-8")], ExistingPuzzles(), Tally()))
    lines = [(puzzle.board(), [chess.Move.from_uci(uci) for uci in puzzle.moves[1:]]) for puzzle in puzzles]
    ratings = np.array([puzzle.rating for puzzle in puzzles])
    guesses = np.array([estimate(*line) for line in lines])
    print(f"{len(puzzles)} puzzles rated {ratings.min()} to {ratings.max()}: {(guesses - ratings).mean():+.0f} bias")
    print(f"correlation {np.corrcoef(guesses, ratings)[0, 1]:.2f}, mean error {np.abs(guesses - ratings).mean():.0f}")


def agreement(name: str, puzzles: list[Puzzle], engine: chess.engine.SimpleEngine) -> None:
    counts: Counter[str] = Counter()
    for puzzle in puzzles:
        board, kind = puzzle.board(), "mates" if puzzle.mate_in else "tactics"
        lines = engine.analyse(board, chess.engine.Limit(nodes=ENGINE_NODES), multipv=2)
        scores = [line["score"].relative.score(mate_score=MATE_SCORE) for line in lines]
        same = lines[0]["pv"][0].uci() == puzzle.moves[1]
        if puzzle.mate_in:
            agreed = scores[0] == MATE_SCORE - puzzle.mate_in and (same or puzzle.mate_in == 1)
        else:
            agreed = same and scores[0] - scores[1] >= CLEAR_GAP
            counts["tactics with the engine's move"] += same
        counts[kind] += 1
        counts[f"{kind} agreed"] += agreed
        if not agreed:
            print(f"  {board.fen()}: ours {puzzle.moves[1]}, the engine's {lines[0]['pv'][0]}, scores {scores}")
    print(name, dict(sorted(counts.items())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=Path, help="a Lichess puzzle CSV")
    parser.add_argument("--engine", help="a UCI engine")
    parser.add_argument("--games", type=Path, help="gzipped JSON lines, each with `moves` in UCI")
    parser.add_argument("--count", type=int, default=60)
    options = parser.parse_args()
    if options.puzzles:
        difficulty(options.puzzles)
    if not options.engine:
        return
    with chess.engine.SimpleEngine.popen_uci(options.engine) as engine:
        agreement("Starter set", starter_set(), engine)
        if options.games:
            with gzip.open(options.games, "rt") as lines:
                games = [json.loads(line)["moves"].split() for line in islice(lines, 0, 100 * options.count, 100)]
            start = time.process_time()
            found = [puzzle for moves in games for puzzle in puzzles_in("game", moves)]
            print(f"{len(games)} games, {(time.process_time() - start) / len(games):.1f} s of CPU each")
            agreement("Found", found, engine)


if __name__ == "__main__":
    main()
