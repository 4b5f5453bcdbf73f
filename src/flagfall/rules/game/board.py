"""What the position alone decides: whether a move is legal, and the endings that need no claim."""

import sys

import chess

from flagfall.i18n import msg
from flagfall.rules.game.diagram import Diagram
from flagfall.rules.game.ending import Reason
from flagfall.rules.movegen.state import OUR_KING, PAWNS, STRAIGHT
from flagfall.rules.refusal import Refused

KING_TAKES_ROOK = {"e1h1": "e1g1", "e1a1": "e1c1", "e8h8": "e8g8", "e8a8": "e8c8"}
"""The other way to write castling."""


def legal_move(diagram: Diagram, uci: str) -> str:
    """The move as `diagram.legal` writes it."""
    castles = uci in KING_TAKES_ROOK and uci.startswith(chess.SQUARE_NAMES[diagram.state[OUR_KING]])
    move = KING_TAKES_ROOK[uci] if castles else uci
    if len(move) in (4, 5) and f" {move} " in f" {diagram.legal} ":
        return sys.intern(move)  # A game keeps all its moves, and other games have the same.
    try:
        chess.Move.from_uci(uci)
    except chess.InvalidMoveError:
        raise Refused(msg("That is not a move. Write it like e2e4, or e7e8q to promote.")) from None
    raise Refused(msg("{uci} is not legal in this position.", uci=uci))


def ending_on_the_board(diagram: Diagram) -> Reason | None:
    if not diagram.legal:
        return Reason.MATE if diagram.in_check else Reason.STALEMATE
    only_minor_pieces = not diagram.state[PAWNS] | diagram.state[STRAIGHT]
    if only_minor_pieces and chess.Board(diagram.placement).is_insufficient_material():
        return Reason.INSUFFICIENT_MATERIAL
    if len(diagram.earlier) >= 100:
        return Reason.FIFTY_MOVES
    return Reason.REPETITION if diagram.times_seen >= 3 else None
