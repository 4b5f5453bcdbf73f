"""How the archive, a profile and the rating list slow down from 1,000 stored games to 100,000.

    python benchmarks/archive.py [--games N] [--rounds N] [--json]

Each page is fetched from a real `flagfall serve` over loopback, from the small club and the large one in turn.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from flagfall.cli.folder import opened_club
from tests.support.history import History, fill
from tests.support.server import Server, Visitor

SMALL = 1_000
CLUBS = {"open": 0.0, "mostly hidden": 0.8, "all hidden": 1.0}
"""The share of people who hide their games."""


def pages(history: History) -> dict[str, str]:
    return {
        "archive": "/archive",
        "archive, deep": f"/archive?before={history.ended_at(history.games // 2)}-0",
        "archive, player": "/archive?id=house-owl",
        "archive, rapid draws": "/archive?speed=rapid&result=draw",
        "archive, arena": f"/archive?arena={history.arenas[0]}",
        "archive, no match": "/archive?rated=no&result=draw",
        "profile": "/player/house-owl",
        "rating list": "/ratings",
    }


def milliseconds(visitor: Visitor, path: str) -> float:
    began = time.perf_counter()
    visitor.get(path).raise_for_status()
    return (time.perf_counter() - began) * 1000


def measure(games: int, hidden: float, rounds: int) -> dict[str, dict[str, float]]:
    with ExitStack() as stack:
        clubs = []
        for size in (SMALL, games):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            with opened_club(folder / "data") as engine:
                history = fill(engine, size, hidden=hidden)
            # Signed in, because that is the longer way through the privacy gate.
            clubs.append((stack.enter_context(Server(folder)).player("Visiting Reader"), pages(history)))
        figures = {}
        for name in clubs[0][1]:
            times = [[milliseconds(visitor, paths[name]) for visitor, paths in clubs] for _ in range(rounds + 1)][1:]
            small, large = map(statistics.median, zip(*times, strict=True))
            figures[name] = {"small_ms": round(small, 1), "large_ms": round(large, 1), "ratio": round(large / small, 2)}
        return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.games < SMALL or options.rounds < 1:
        parser.error(f"It needs at least {SMALL} games and one round.")
    for club, hidden in CLUBS.items():
        for page, figures in measure(options.games, hidden, options.rounds).items():
            text = "{:14} {:22} {small_ms:6.1f} ms {large_ms:6.1f} ms {ratio:5.2f}".format(club, page, **figures)
            print(json.dumps({"club": club, "page": page, **figures}) if options.json else text, flush=True)


if __name__ == "__main__":
    main()
