"""How one number, the strength, sets how a house player chooses."""

from typing import NamedTuple

import numpy as np

from flagfall.rules.house.evaluation import lead, material, phase
from flagfall.rules.house.roster import EASY_FROM
from flagfall.rules.movegen.state import THEM, TURN, State

WON_BY = 300
MOST_A_BEATEN_SIDE_HAS = 600
ENDING_PHASE = 3


class Skill(NamedTuple):
    whim: float
    """The temperature of the draw among the model's moves. At 1, each comes as often as people play it."""
    care: float
    """The chance that the move is checked by a search."""
    trust: float
    """The hundredths of a pawn that the search must find, to overrule a move that is e times likelier."""
    positions: float
    """The search's budget, beyond one ply and its exchanges."""


# Tuned with benchmarks/house.py. Strengths in between are interpolated.
_TUNED = {
    400: Skill(whim=1.35, care=0.0, trust=150, positions=0),
    700: Skill(whim=1.05, care=0.04, trust=120, positions=0),
    1000: Skill(whim=0.90, care=0.25, trust=90, positions=50),
    1300: Skill(whim=0.80, care=0.55, trust=65, positions=250),
    1600: Skill(whim=0.72, care=0.85, trust=45, positions=900),
    1900: Skill(whim=0.55, care=1.0, trust=25, positions=3_000),
    2200: Skill(whim=0.35, care=1.0, trust=14, positions=12_000),
}
_DRILLED = Skill(whim=0.5, care=1.0, trust=2, positions=1_000)
_CONVERTING = Skill(whim=0.5, care=1.0, trust=15, positions=400)


def skill_at(strength: float) -> Skill:
    """Returns the skill for a strength, interpolated between the tuned ones and constant beyond them."""
    return Skill(*(float(np.interp(strength, list(_TUNED), column)) for column in zip(*_TUNED.values(), strict=True)))


def skill_in(state: State, strength: int) -> Skill:
    """The skill that the mover brings to this position. Won endings are learnt by heart, and Beginners are learning."""
    skill = skill_at(strength)
    beaten = material(state, state[TURN] ^ 1) <= MOST_A_BEATEN_SIDE_HAS or phase(state) <= ENDING_PHASE
    if state[THEM].bit_count() == 1:
        technique = _DRILLED
    elif beaten and lead(state) >= WON_BY:
        technique = _CONVERTING
    else:
        return skill
    learnt = min(1.0, strength / EASY_FROM) ** 0.5
    return Skill(
        skill.whim,
        max(skill.care, learnt),
        min(skill.trust, technique.trust),
        max(skill.positions, learnt * technique.positions),
    )
