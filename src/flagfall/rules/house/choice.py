"""Choosing a move: draw one as a person might play it, and then, if the player is careful, check it by a search."""

import math
from random import Random

import chess
import numpy as np

from flagfall.rules.house.evaluation import lead
from flagfall.rules.house.model.network import Floats
from flagfall.rules.house.model.position import MoveContext
from flagfall.rules.house.roster import EASY_FROM
from flagfall.rules.house.search import search
from flagfall.rules.house.skill import WON_BY, Skill
from flagfall.rules.house.style import Personality, Style
from flagfall.rules.movegen.geometry import BIT, KING_STEPS, attacks
from flagfall.rules.movegen.moves import in_check, options
from flagfall.rules.movegen.state import (
    CELLS,
    KEY,
    KIND,
    THEIR_KING,
    THEM,
    TURN,
    US,
    State,
    after,
    board_move,
    state_of,
)

STYLE_PULL = 0.5
"""Added to the log of a move's chance, so a move in character is about two thirds likelier."""
OPENING_PULL = 3.0
OPENING_PLIES = 8
OPENING_WHIM = 1.0
"""The least whim in the opening, so that the strong vary their games too."""


def choose(
    board: chess.Board,
    context: MoveContext,
    chances: Floats,
    skill: Skill,
    personality: Personality,
    random: Random,
    most_depth: int,
) -> int:
    # The highest of log-chance plus Gumbel noise is a fair draw. The same numbers then lean on the search.
    whim = max(skill.whim, OPENING_WHIM) if context.ply < OPENING_PLIES else skill.whim
    noise = [-whim * math.log(random.expovariate(1) or 1) for _ in context.moves]
    appeal = dict(zip(context.moves, (chances + _pulls(board, context, personality) + noise).tolist(), strict=True))
    past = past_keys(board)
    if random.random() < skill.care:
        leanings = {move: round(skill.trust * value) for move, value in appeal.items()}
        return search(context.state, leanings, past, round(skill.positions), most_depth).move
    ranked = sorted(appeal, key=appeal.__getitem__, reverse=True)
    if context.rating >= EASY_FROM and lead(context.state) >= WON_BY:
        return next((move for move in ranked if not _draws(after(context.state, move), past)), ranked[0])
    return ranked[0]


def past_keys(board: chess.Board) -> set[int]:
    """The positions that could come again."""
    past, keys = board.copy(stack=min(board.halfmove_clock, 40)), set()
    while past.move_stack:
        past.pop()
        keys.add(state_of(past)[KEY])
    return keys


def _draws(state: State, past: set[int]) -> bool:
    return state[KEY] in past or not (options(state)[0] or in_check(state))


def _pulls(board: chess.Board, context: MoveContext, personality: Personality) -> Floats:
    pulls = np.array(
        [STYLE_PULL * _in_style(context.state, move, personality.style) for move in context.moves], np.float32
    )
    if favourite := personality.favourite_move(board):
        pulls += [OPENING_PULL * (board_move(board, move) == favourite) for move in context.moves]
    return pulls


def _in_style(state: State, move: int, style: Style) -> bool:
    origin, target = move & 63, move >> 6 & 63
    kind, colour = state[CELLS][origin] & KIND, state[TURN]
    match style:
        case Style.ATTACKER:
            return bool(attacks(kind, colour, target, state[US] | state[THEM]) & KING_STEPS[state[THEIR_KING]])
        case Style.GRABBER:
            return bool(state[THEM] & BIT[target])
        case Style.CAREFUL:
            return (target < chess.A4) if colour else (target > chess.H5)
        case Style.PUSHER:
            return kind == chess.PAWN
        case Style.JUMPER:
            return kind == chess.KNIGHT
        case Style.RAIDER:
            return kind == chess.QUEEN
        case Style.PLAIN:
            return False
