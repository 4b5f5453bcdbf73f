"""The guide's positions. What each rule makes of them is left to the solver."""

from dataclasses import dataclass

import chess

from flagfall.club.flag_fall.ruling import Ruling, rule_on
from flagfall.i18n import Message, msg

POSITIONS = 5_000
"""Enough for these. Where there is no forced win, the search for one uses all that it is given."""

EXAMPLES = {
    msg("A lone knight against a queen and two rooks"): ("r6k/8/7K/4N3/8/8/8/qr6 b - - 0 1", chess.BLACK),
    msg("Two knights against a bare king"): ("7k/8/6K1/4N3/4N3/8/8/8 b - - 0 1", chess.BLACK),
    msg("A wall of pawns that nothing can cross"): ("2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - - 0 1", chess.WHITE),
    msg("The only legal move takes the last piece"): ("7k/6Q1/8/8/8/8/8/K7 b - - 0 1", chess.BLACK),
}

# White has time left, and Black has flagged. The kings stand near a corner, so that the mates are short.
KINGS = "7k/8/6K1/8/8/8/8/8 b - - 0 1"
WHITE = {
    msg("A bare king"): "",
    msg("A knight"): "Nc4",
    msg("A bishop"): "Bc1",
    msg("Two knights"): "Nc4 Ne4",
    msg("A pawn"): "Pc4",
    msg("A rook"): "Rc1",
}
BLACK = {
    msg("a bare king"): "",
    msg("a pawn"): "pa2",
    msg("a knight"): "nc8",
    msg("a bishop"): "bd7",
    msg("a bishop on the same colour"): "bd8",
    msg("a bishop on the other colour"): "bd7",
    msg("a rook"): "ra8",
    msg("a queen"): "qa8",
}
MATCHES = {
    msg("A bare king"): (msg("a queen"),),
    msg("A knight"): (
        msg("a bare king"),
        msg("a pawn"),
        msg("a knight"),
        msg("a bishop"),
        msg("a rook"),
        msg("a queen"),
    ),
    msg("A bishop"): tuple(name for name in BLACK if name != msg("a bishop")),
    msg("Two knights"): (msg("a bare king"), msg("a pawn")),
    msg("A pawn"): (msg("a bare king"), msg("a queen")),
    msg("A rook"): (msg("a bare king"), msg("a queen")),
}


@dataclass(frozen=True, slots=True)
class Guide:
    examples: dict[Message, Ruling]
    material: dict[Message, dict[Message, Ruling]]
    """By what the side with time left has, and then by what the side that flagged has."""


def write_guide() -> Guide:
    return Guide(
        {title: rule_on(fen, flagged, POSITIONS) for title, (fen, flagged) in EXAMPLES.items()},
        {white: {black: _match(white, black) for black in blacks} for white, blacks in MATCHES.items()},
    )


def _match(white: Message, black: Message) -> Ruling:
    board = chess.Board(KINGS)
    for man in f"{WHITE[white]} {BLACK[black]}".split():
        board.set_piece_at(chess.parse_square(man[1:]), chess.Piece.from_symbol(man[0]))
    return rule_on(board.fen(), chess.BLACK, POSITIONS)
