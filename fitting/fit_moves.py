"""Fit the house players' move model, and report how often it names the move played in games kept out of the fit.

python -m fitting.fit_moves GAMES... [--seed N] [--most-games N] [--out FILE]

GAMES are JSON lines (white, black, moves) or Lichess PGN, plain, .gz or .zst. It needs `pip install -e ".[fit]"`, and
about 6 GB of memory for a million positions.
"""

import argparse
import itertools
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from fitting.games import Game, contexts_of, read_games
from fitting.match import report
from flagfall.rules.house.model import network
from flagfall.rules.house.model.features import COUNT_SCALE, PLACES, TAGS, features_of
from flagfall.rules.house.model.position import MoveContext

BATCH = 256
BOARD_WIDTH, MOVE_WIDTH, HIDDEN_WIDTH = 96, 128, 64
WITHOUT_HISTORY = 0.05
"""The share of positions shown without their last moves, as a bare FEN is."""
SHIPPED = Path(network.__file__).with_name("weights.npz")


class Recipe(NamedTuple):
    epochs: int
    peak_rate: float
    weight_decay: float
    places_dropped: float
    board_dropped: float


RECIPES = (Recipe(6, 4e-3, 0.05, 0, 0), Recipe(5, 3e-3, 0.15, 0.5, 0.15))
"""One network learns whole positions, and one is kept to the moves' own merits. They err differently, so both ship."""


class Batch(NamedTuple):
    facts: Tensor
    tags: Tensor
    places: Tensor
    setting: Tensor
    counts: Tensor
    played: Tensor


class Network(nn.Module):
    def __init__(self, facts: int, settings: int, recipe: Recipe) -> None:
        super().__init__()
        self.recipe = recipe
        self.board = nn.Linear(PLACES + settings, BOARD_WIDTH)
        self.mood = nn.Linear(BOARD_WIDTH, 2 * MOVE_WIDTH)
        self.facts = nn.Linear(facts, MOVE_WIDTH)
        self.tags = nn.Embedding(TAGS, MOVE_WIDTH)
        self.hidden = nn.Linear(MOVE_WIDTH, HIDDEN_WIDTH)
        self.score = nn.Linear(HIDDEN_WIDTH, 1)
        nn.init.normal_(self.tags.weight, std=0.05)

    def _tag_sums(self, tags: Tensor) -> Tensor:
        return sum(self.tags.weight.index_select(0, column) for column in tags.T)

    def forward(self, batch: Batch) -> Tensor:
        """A row of scores for each position, padded with minus infinity."""
        places = torch.from_numpy(np.unpackbits(batch.places.numpy(), axis=1)).float()
        places = nn.functional.dropout(places, self.recipe.places_dropped)
        board = self.board(torch.cat([places, batch.setting], 1)).relu()
        mood = self.mood(nn.functional.dropout(board, self.recipe.board_dropped))
        context_of_move = torch.repeat_interleave(batch.counts)
        shift, gain = (part.index_select(0, context_of_move) for part in mood.chunk(2, 1))
        move = self.facts(batch.facts / COUNT_SCALE) + self._tag_sums(batch.tags.long())
        scores = self.score(self.hidden(torch.addcmul(shift, move, 1 + gain).relu()).relu())[:, 0]
        legal = torch.arange(int(batch.counts.max())) < batch.counts[:, None]
        return torch.full(legal.shape, -torch.inf).masked_scatter(legal, scores)


def _share_wanted(context: MoveContext) -> float:
    """Openings repeat, and few characters are experts, so fewer of those positions save time at little cost."""
    if len(context.moves) == 1:
        return 0
    return (0.5 if context.ply < 8 else 1) * (0.4 if context.rating >= 2100 else 1)


def batches(games: list[Game], random: Random) -> Iterator[Batch]:
    """Shuffles the positions of 2,000 games at a time, which mixes them well and bounds the memory."""
    for first in range(0, len(games), 2000):
        every = (example for game in games[first : first + 2000] for example in contexts_of(game))
        examples = [(context, played) for context, played in every if random.random() < _share_wanted(context)]
        random.shuffle(examples)
        for start in range(0, len(examples), BATCH):
            chunk = examples[start : start + BATCH]
            contexts = [
                context._replace(recent=()) if random.random() < WITHOUT_HISTORY else context for context, _ in chunk
            ]
            facts, tags, places, setting = features_of(contexts)
            arrays = (
                facts,
                tags.astype(np.int16),
                places,
                setting,
                [len(s.moves) for s in contexts],
                [p for _, p in chunk],
            )
            yield Batch(*(torch.from_numpy(np.ascontiguousarray(array)) for array in arrays))


def fit(games: list[Game], recipe: Recipe, seed: int) -> Network:
    random = Random(seed)
    torch.manual_seed(seed)
    data = list(batches(random.sample(games, len(games)), random))
    model = Network(data[0].facts.shape[1], data[0].setting.shape[1], recipe)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=recipe.weight_decay, fused=True)
    steps = recipe.epochs * len(data)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.peak_rate, total_steps=steps, pct_start=0.05)
    for epoch in range(1, recipe.epochs + 1):
        random.shuffle(data)
        total = 0.0
        for batch in data:
            loss = nn.functional.cross_entropy(model(batch), batch.played)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch}: mean loss {total / len(data):.4f}", flush=True)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, metavar="GAMES")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--most-games", type=int, default=30_000)
    parser.add_argument("--out", type=Path, default=SHIPPED)
    options = parser.parse_args()
    try:
        games = list(itertools.islice(itertools.chain(*map(read_games, options.files)), options.most_games))
    except (OSError, EOFError, KeyError, ValueError) as error:
        parser.error(f"cannot read the games: {error!r}")
    fitted = [game for game in games if game.moves and not game.kept_out]
    if not fitted:
        parser.error("the files hold no rated games of standard chess")

    torch.set_num_threads(1)  # With more, the order of additions and so the result would depend on the machine.
    torch.set_flush_denormal(True)
    print(f"fitting on {len(fitted):,} of {len(games):,} games", flush=True)
    members = [fit(fitted, recipe, options.seed).state_dict() for recipe in RECIPES]
    weights = {name: np.stack([member[name].numpy() for member in members]).astype(np.float16) for name in members[0]}
    with options.out.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **weights)
    report(games, {name: array.astype(np.float32) for name, array in weights.items()})


if __name__ == "__main__":
    main()
