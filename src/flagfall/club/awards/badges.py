"""The badges, and which of them one game earns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise, permutations

import chess

from flagfall.i18n import Message, msg
from flagfall.rules.game.diagram import SQUARES
from flagfall.rules.game.ending import Ending, Reason
from flagfall.rules.game.terms import Terms
from flagfall.rules.game.typed_moves import board_after

GIANT_GAP = 200
DOUBLE_STEP_BEFORE = {
    f"{beside}{end}{file}{passed}": f"{file}{start}{file}{end}"
    for start, passed, end in ("234", "765")
    for neighbours in pairwise(chess.FILE_NAMES)
    for beside, file in permutations(neighbours)
}
"""For each move that has the squares of a capture en passant."""


class Badge(StrEnum):
    """A badge that a player can earn. The values are stored."""

    FIRST_WIN = "first_win"
    ON_FIRE = "on_fire"
    CHECKMATE = "checkmate"
    PROMOTION = "promotion"
    KNIGHT_MATE = "knight_mate"
    EN_PASSANT = "en_passant"
    GIANT_SLAYER = "giant_slayer"
    TEN_GAMES = "ten_games"
    HUNDRED_GAMES = "hundred_games"

    @property
    def wording(self) -> "Wording":
        return WORDINGS[self]


@dataclass(frozen=True, slots=True)
class Wording:
    title: Message
    task: Message


WORDINGS = {
    Badge.FIRST_WIN: Wording(msg("First win"), msg("Win a game.")),
    Badge.ON_FIRE: Wording(msg("On fire"), msg("Win two games in a row in an arena.")),
    Badge.CHECKMATE: Wording(msg("Checkmate!"), msg("Win by checkmate.")),
    Badge.PROMOTION: Wording(msg("Pawn power"), msg("Take a pawn to the other side.")),
    Badge.KNIGHT_MATE: Wording(msg("Knight rider"), msg("Checkmate with a knight's move.")),
    Badge.EN_PASSANT: Wording(msg("Sneaky pawn"), msg("Capture en passant.")),
    Badge.GIANT_SLAYER: Wording(
        msg("Giant slayer"), msg("Beat somebody rated at least {giant_gap} above you.", giant_gap=GIANT_GAP)
    ),
    Badge.TEN_GAMES: Wording(msg("Regular"), msg("Play 10 games.")),
    Badge.HUNDRED_GAMES: Wording(msg("Old hand"), msg("Play 100 games.")),
}
MILESTONES = {Badge.TEN_GAMES: 10, Badge.HUNDRED_GAMES: 100}
TELLING = frozenset({Badge.CHECKMATE, Badge.PROMOTION, Badge.KNIGHT_MATE, Badge.EN_PASSANT, Badge.GIANT_SLAYER})
"""These say what happened in one game, so only those who may see that game are shown them."""


def earned_in(terms: Terms, moves: Sequence[str], ending: Ending) -> set[tuple[str, Badge]]:
    """Returns each player and badge that the game earns. A game that was not played out earns none."""
    if not ending.counts_after(len(moves)):
        return set()
    earned = {(terms.player(ply % 2 == 0), badge) for ply, badge in _feats(moves)}
    if ending.winner is not None:
        winner, mated = terms.player(ending.winner), ending.reason is Reason.MATE
        won = {
            Badge.FIRST_WIN: True,
            Badge.CHECKMATE: mated,
            Badge.KNIGHT_MATE: mated and _is_knights(moves[-1]),
            Badge.GIANT_SLAYER: terms.rating(not ending.winner) - terms.rating(ending.winner) >= GIANT_GAP,
        }
        earned |= {(winner, badge) for badge, holds in won.items() if holds}
    return earned


def _is_knights(move: str) -> bool:
    return bool(chess.BB_KNIGHT_ATTACKS[SQUARES[move[:2]]] & chess.BB_SQUARES[SQUARES[move[2:4]]])


def _feats(moves: Sequence[str]) -> Iterator[tuple[int, Badge]]:
    for ply, move in enumerate(moves):
        if len(move) == 5:
            yield ply, Badge.PROMOTION
        # This runs while a result waits to be stored, so the game is replayed only where the squares fit.
        elif ply and DOUBLE_STEP_BEFORE.get(move) == moves[ply - 1] and _is_en_passant(moves[:ply], move):
            yield ply, Badge.EN_PASSANT


def _is_en_passant(before: Sequence[str], move: str) -> bool:
    return board_after(before).is_en_passant(chess.Move.from_uci(move))
