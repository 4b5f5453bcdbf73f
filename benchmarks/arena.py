"""How good an arena's pairing is, and how the cost of pairing, results and standings grows with the field."""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from arena_club import Round, one_round
from arena_matching import KINDS, Quality, best_possible, flagfalls, is_lawful, quality, seeded_field
from replay import report
from uvicorn.loops.auto import auto_loop_factory

SMALL, LARGE, LARGEST_EXACT = 500, 5000, 200
ROUNDS = 3
SIZES = (2, 3, 4, 5, 8, 15, 30, 61, 101)
Figures = dict[str, Any]


def matching_ms(size: int, rounds: int) -> float:
    """The mean over the kinds of field, of the median CPU time."""

    def timed(kind: str, seed: int) -> float:
        field, began = seeded_field(size, kind, seed), time.thread_time()
        flagfalls(field)
        return (time.thread_time() - began) * 1000

    return statistics.mean(statistics.median(timed(kind, seed) for seed in range(rounds)) for kind in KINDS)


def matching() -> Figures:
    small, large = matching_ms(SMALL, 7), matching_ms(LARGE, 7)
    return {
        f"matching_{SMALL}_ms": round(small, 1),
        f"matching_{LARGE}_ms": round(large, 1),
        "matching_ratio": round(large / small, 1),
    }


def against_the_best() -> Figures:
    cases = [(size, kind) for size in SIZES for kind in KINDS] + [(199, "long runs"), (LARGEST_EXACT, "late")]
    compared: list[tuple[Quality, Quality]] = []
    for seed, (size, kind) in enumerate(cases):
        field = seeded_field(size, kind, seed)
        if not is_lawful(pairs := flagfalls(field)):
            raise SystemExit(f"A pairing of {size} players breaks the rematch or colour rules.")
        compared.append((quality(pairs), quality(best_possible(field))))
    ratios = [(ours + 1e-9) / (best + 1e-9) for a, b in compared for ours, best in zip(a[1:], b[1:], strict=True)]
    return {
        "fields_compared": len(compared),
        "pairs_short_of_best": sum(best.pairs - ours.pairs for ours, best in compared),
        "worst_cost_ratio": round(max(ratios), 3),
    }


def run(size: int) -> Round:
    # Beside this file, because the system's temporary folder may be in memory, where a commit costs nothing.
    with (
        tempfile.TemporaryDirectory(dir=Path(__file__).parent) as folder,
        asyncio.Runner(loop_factory=auto_loop_factory()) as runner,
    ):
        return runner.run(asyncio.wait_for(one_round(size, Path(folder)), 180))


def in_a_club() -> Figures:
    """Each figure is the median of its rounds."""
    rounds = [one_of_each_size() for _ in range(ROUNDS)]
    return {name: statistics.median_low(each[name] for each in rounds) for name in rounds[0]}


def one_of_each_size() -> Figures:
    exact, small, large = run(LARGEST_EXACT), run(SMALL), run(LARGE)
    figures: Figures = {}
    for name in "joining", "pairing", "results", "standings":
        figures[f"{name}_{SMALL}_cpu_ms"] = round(small.stages[name].cpu_ms)
        figures[f"{name}_{LARGE}_cpu_ms"] = round(large.stages[name].cpu_ms)
        figures[f"{name}_ratio"] = round(large.stages[name].cpu_ms / small.stages[name].cpu_ms, 1)
    for label, found, name in (
        ("at_rest", large, "at rest"),
        (f"pairing_{LARGEST_EXACT}", exact, "pairing"),
        (f"pairing_{LARGE}", large, "pairing"),
    ):
        figures[f"{label}_longest_stall_ms"] = round(found.stages[name].stall_ms, 1)
        figures[f"{label}_longest_busy_ms"] = round(found.stages[name].busy_ms, 1)
        figures[f"{label}_slowest_move_ms"] = round(max(found.move_delays[name]) * 1000, 1)
    return {
        **figures,
        f"pairing_{LARGE}_seconds": round(large.stages["pairing"].seconds, 2),
        "standings_longest_stall_ms": round(large.stages["standings"].stall_ms, 1),
        "standings_messages_sent": len(large.messages),
        "standings_messages_encoded": len(set(map(id, large.messages))),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print the figures as one line of JSON")
    options = parser.parse_args()
    figures = {**matching(), **against_the_best(), **in_a_club()}
    report(figures, as_json=options.json)


if __name__ == "__main__":
    main()
