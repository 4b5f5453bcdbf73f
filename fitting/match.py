"""How often the move model's first choice is the move that was played, in games kept out of the fit.

python -m fitting.match GAMES...
"""

import math
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from fitting.games import Game, contexts_of, read_games
from flagfall.rules.house.model.network import Floats, scores, shipped_weights

FROM_PLY = 10
BANDS = ((0, 1000), (1000, 1200), (1200, 1400), (1400, 1600), (1600, 1800), (1800, 2000), (2000, 4000), (0, 2000))


def matches(games: Iterable[Game], weights: Mapping[str, Floats]) -> dict[tuple[int, int], list[bool]]:
    found = defaultdict(list)
    for game in games:
        if game.kept_out and (examples := list(contexts_of(game))[FROM_PLY:]):
            contexts = [context for context, _ in examples]
            by_context = np.split(scores(contexts, weights), np.cumsum([len(context.moves) for context in contexts]))
            for (context, played), own in zip(examples, by_context, strict=False):
                for low, high in BANDS:
                    if low <= context.rating < high:
                        found[low, high].append(own.argmax() == played)
    return found


def report(games: Iterable[Game], weights: Mapping[str, Floats]) -> None:
    found = matches(games, weights)
    for low, high in filter(found.__contains__, BANDS):
        count = len(found[low, high])
        share = sum(found[low, high]) / count
        error = 1.96 * math.sqrt(share * (1 - share) / count)
        print(f"mover {low:>4} to {high - 1:>4}: {share:.1%} ± {error:.1%} of {count:,} positions")


if __name__ == "__main__":
    report((game for name in sys.argv[1:] for game in read_games(Path(name))), shipped_weights())
