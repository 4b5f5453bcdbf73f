"""How long a move appears to take, and how much search the clock can pay for."""

import json
import math
from functools import cache
from importlib.resources import files
from random import Random

import numpy as np

from flagfall.rules.house.model.network import Floats
from flagfall.rules.house.model.position import MoveContext
from flagfall.rules.movegen.state import THEM, US

RESERVE_MS = 3_000  # never planned with: it pays for the delays outside the search in a very long game
MOVES_TO_PLAN_FOR = 40
POSITIONS_PER_MS = 8  # well under what an ordinary machine does, so that a slow or busy one keeps up

SHORTEST_MS = 300  # a reply that comes sooner is hard to follow
ONLY_MOVE_MS = 550
LONGEST_MS = 6_000
MOST_ALLOWANCES = 2


def allowance_ms(remaining_ms: int, increment_ms: int) -> int:
    """What the clock can spare for an average move."""
    share = max(0, remaining_ms - RESERVE_MS) // MOVES_TO_PLAN_FOR + increment_ms * 2 // 3
    # The increment comes after the move, so it cannot be spent in advance.
    return max(0, min(share, remaining_ms // 8))


def affordable_positions(allowance: int) -> int:
    return allowance * POSITIONS_PER_MS


def cues(context: MoveContext, chances: Floats, played: int, allowance: int) -> dict[str, float]:
    """What tells how long a person thinks. `played` is an index into the position's moves."""
    last = context.recent[0] if context.recent else None
    return {
        "constant": 1,
        "log_allowance": math.log(0.2 + allowance / 1000),
        "opening": math.exp(-context.ply / 12),
        "doubt": math.sqrt(max(0, -float(np.exp(chances) @ chances))),
        "surprise": math.log1p(-float(chances[played])),
        "only_move": len(context.moves) == 1,
        "recapture": bool(last and last.captured and last.target == context.moves[played] >> 6 & 63),
        "men": (context.state[US] | context.state[THEM]).bit_count() / 32,
    }


@cache
def _fitted() -> dict[str, float]:
    """From `fitting/fit_pace.py`: the log of the mean seconds as a weight for each cue, and the `spread` of the log."""
    fitted: dict[str, float] = json.loads((files(__package__) / "pace.json").read_text())
    return fitted


def pause_ms(cues: dict[str, float], allowance: int, random: Random) -> int:
    """The whole time that a move appears to take: a person's, with the long thinks squeezed so that nobody is bored."""
    fitted = _fitted()
    log_mean = sum(fitted[name] * value for name, value in cues.items())
    persons = 1000 * random.lognormvariate(log_mean - fitted["spread"] ** 2 / 2, fitted["spread"])
    longest = ONLY_MOVE_MS if cues["only_move"] else LONGEST_MS
    squeezed = SHORTEST_MS - (longest - SHORTEST_MS) * math.expm1(-persons / longest)
    return min(round(squeezed), MOST_ALLOWANCES * allowance)
