"""What each feature of a move is worth to a playout. `fitting/helpmates.py` fits them; no proof rests on them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

STAGES = ("queen and piece", "queen", "rook and near pawn", "pawn", "rook", "rook and far pawn")
"""What the winner has to mate with."""
SIDES = ("loser", "winner")
KINDS = ("pawn", "knight", "bishop", "rook", "queen", "king")
MEN = [f"{side}'s {kind}" for side in SIDES for kind in KINDS]

TABLES = {
    "place": 80, "takes": 6, "aims": 6, "aimed": 6, "check": 4, "focus": 8,
    "covers": 36, "march": 48, "offer": 4, "flights": 9, "helper": 8,
}  # fmt: skip
"""The length of each field that is a table."""


@dataclass(frozen=True, slots=True)
class Weights:
    """The move-scoring weights for one kind of man, of one side, at one stage. "The king" is the loser's."""

    place: Sequence[int] = (0,) * TABLES["place"]
    """By where the man stands, seen from the king. For that king himself, by where the other one stands."""
    takes: Sequence[int] = (0,) * TABLES["takes"]
    """By the kind that is taken, or 0."""
    aims: Sequence[int] = (0,) * TABLES["aims"]
    """For attacking a square that the checker might mate from, by how ripe that mate is."""
    aimed: Sequence[int] = (0,) * TABLES["aimed"]
    """For having done so before the move."""
    check: Sequence[int] = (0,) * TABLES["check"]
    """By the flights that it leaves."""
    focus: Sequence[int] = (0,) * TABLES["focus"]
    """By a king's distance from the checker, or from where the runner will promote."""
    covers: Sequence[int] = (0,) * TABLES["covers"]
    """By the king's flights before and after the move."""
    march: Sequence[int] = (0,) * TABLES["march"]
    """By a pawn's ranks to go, and whether he is the runner, is blocked and makes a double step."""
    offer: Sequence[int] = (0,) * TABLES["offer"]
    """For stepping where a pawn can take, by whether the runner is blocked and is that pawn."""
    flights: Sequence[int] = (0,) * TABLES["flights"]
    helper: Sequence[int] = (0,) * TABLES["helper"]
    """By the king's distance from the winner's second piece."""
    revisit: int = 0
    """For each time that this side has left the square."""
    enters_path: int = 0
    leaves_path: int = 0
    en_prise: int = 0
    hits_blocker: int = 0
    had_blocker: int = 0
    fills_flight: int = 0
    frees_flight: int = 0
    promotes: int = 0


def parse_weights(stored: dict[str, dict[str, Any]]) -> list[list[Weights]]:
    """Returns the stored weights by stage, and then in the order of MEN. A missing weight is zero."""
    return [[Weights(**stored.get(f"{stage}: {man}", {})) for man in MEN] for stage in STAGES]


@cache
def fitted_weights() -> list[list[Weights]]:
    return parse_weights(json.loads((files(__package__) / "move_weights.json").read_bytes()))
