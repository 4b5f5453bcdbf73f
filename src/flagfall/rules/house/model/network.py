"""The fitted network, run in numpy. `fitting/fit_moves.py` makes its weights, and has the same layers in PyTorch."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from flagfall.rules.house.model.features import COUNT_SCALE, features_of
from flagfall.rules.house.model.position import MoveContext

Floats = NDArray[np.float32]


@cache
def shipped_weights() -> Mapping[str, Floats]:
    with (files(__package__) / "weights.npz").open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def scores(contexts: Sequence[MoveContext], weights: Mapping[str, Floats]) -> Floats:
    """A score for every move of every position, in order. Within a position, a move's chance goes as e to its score.

    The first axis of each weight is the member: two networks that were fitted differently, whose scores are averaged.
    """

    def layer(name: str, values: Floats) -> Floats:
        return values @ weights[f"{name}.weight"].mT + weights[f"{name}.bias"][:, None]

    facts, tags, places, setting = features_of(contexts)
    context_of_move = np.repeat(np.arange(len(contexts)), [len(context.moves) for context in contexts])
    board = np.concatenate([np.unpackbits(places, axis=1), setting], axis=1, dtype=np.float32)
    shift, gain = np.split(layer("mood", np.maximum(layer("board", board), 0))[:, context_of_move], 2, axis=-1)
    move = layer("facts", facts.astype(np.float32) / np.float32(COUNT_SCALE))
    move += weights["tags.weight"][:, tags].sum(axis=2)
    hidden = np.maximum(layer("hidden", np.maximum(move * (1 + gain) + shift, 0)), 0)
    mean: Floats = layer("score", hidden)[..., 0].mean(axis=0)
    return mean


def log_chances(context: MoveContext) -> Floats:
    raw = scores([context], shipped_weights())
    raw -= raw.max()
    chances: Floats = raw - np.log(np.exp(raw).sum())
    return chances
