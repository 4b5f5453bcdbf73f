"""Fit the house players' thinking time to games with clock readings.

python -m fitting.fit_pace GAMES.pgn... [--out FILE]

Readings come in whole seconds, so many moves seem to take none. A regression of the mean (Poisson, with a log link)
is not misled by that, as one of the logarithm would be.
"""

import argparse
import json
import math
from collections.abc import Iterator
from pathlib import Path

import chess.pgn
import numpy as np

from fitting.games import contexts_of, game_of, rated_pgn_games
from flagfall.rules.house import pace
from flagfall.rules.house.model.network import log_chances

SHIPPED = Path(pace.__file__).with_name("pace.json")
ROUNDING_VARIANCE = 1 / 6
NEWTON_STEPS = 25


def thinks(pgn: chess.pgn.Game) -> Iterator[tuple[dict[str, float], float]]:
    """The cues of each timed move, and its seconds. The first move of each side is not timed."""
    base, _, bonus = pgn.headers.get("TimeControl", "").partition("+")
    clocks = [node.clock() for node in pgn.mainline()]
    if not (base.isdigit() and bonus.isdigit()):
        return
    for context, played in list(contexts_of(game_of(pgn)))[2:]:
        before, later = clocks[context.ply - 2], clocks[context.ply]
        if before is not None and later is not None and (seconds := before + int(bonus) - later) >= 0:
            allowance = pace.allowance_ms(round(1000 * before), 1000 * int(bonus))
            yield pace.cues(context, log_chances(context), played, allowance), seconds


def fit(examples: list[tuple[dict[str, float], float]]) -> dict[str, float]:
    cues = np.array([list(cues.values()) for cues, _ in examples], float)
    seconds = np.array([seconds for _, seconds in examples])
    weights = np.linalg.lstsq(cues, np.log(seconds + 1))[0]
    for _ in range(NEWTON_STEPS):
        mean = np.exp(cues @ weights)
        weights += np.linalg.lstsq(cues.T * mean @ cues, cues.T @ (seconds - mean))[0]
    mean = np.exp(cues @ weights)
    relative_variance = (((seconds - mean) ** 2 - ROUNDING_VARIANCE).sum() / (mean**2).sum()).clip(0)
    fitted = dict(zip(examples[0][0], weights, strict=True)) | {"spread": math.sqrt(math.log1p(relative_variance))}
    return {name: round(float(value), 3) for name, value in fitted.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, metavar="GAMES")
    parser.add_argument("--out", type=Path, default=SHIPPED)
    options = parser.parse_args()
    examples: dict[bool, list[tuple[dict[str, float], float]]] = {False: [], True: []}
    for pgn in (pgn for path in options.files for pgn in rated_pgn_games(path)):
        examples[game_of(pgn).kept_out] += thinks(pgn)
    if not examples[False]:
        parser.error("the files hold no rated games with clock readings")
    fitted = fit(examples[False])
    options.out.write_text(json.dumps(fitted, indent=2) + "\n")
    print(f"fitted on {len(examples[False]):,} moves: {fitted}")
    if kept_out := examples[True]:
        expected = [sum(fitted[name] * value for name, value in cues.items()) for cues, _ in kept_out]
        correlation = np.corrcoef(expected, [math.log(seconds + 0.5) for _, seconds in kept_out])[0, 1]
        print(f"correlation with the log of the time, on {len(kept_out):,} moves kept out: {correlation:.2f}")


if __name__ == "__main__":
    main()
