"""The guide's positions. What each rule makes of them is left to the solver."""

from dataclasses import dataclass

import chess

from flagfall.club.flag_fall.ruling import Ruling, rule_on

POSITIONS = 5_000
"""Enough for these. Where there is no forced win, the search for one uses all that it is given."""

EXAMPLES = {
    "A lone knight against a queen and two rooks": ("r6k/8/7K/4N3/8/8/8/qr6 b - - 0 1", chess.BLACK),
    "Two knights against a bare king": ("7k/8/6K1/4N3/4N3/8/8/8 b - - 0 1", chess.BLACK),
    "A wall of pawns that nothing can cross": ("2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - - 0 1", chess.WHITE),
    "The only legal move takes the last piece": ("7k/6Q1/8/8/8/8/8/K7 b - - 0 1", chess.BLACK),
}

# White has time left, and Black has flagged. The kings stand near a corner, so that the mates are short.
KINGS = "7k/8/6K1/8/8/8/8/8 b - - 0 1"
WHITE = {
    "A bare king": "",
    "A knight": "Nc4",
    "A bishop": "Bc1",
    "Two knights": "Nc4 Ne4",
    "A pawn": "Pc4",
    "A rook": "Rc1",
}
BLACK = {
    "a bare king": "",
    "a pawn": "pa2",
    "a knight": "nc8",
    "a bishop": "bd7",
    "a bishop on the same colour": "bd8",
    "a bishop on the other colour": "bd7",
    "a rook": "ra8",
    "a queen": "qa8",
}
MATCHES = {
    "A bare king": ("a queen",),
    "A knight": ("a bare king", "a pawn", "a knight", "a bishop", "a rook", "a queen"),
    "A bishop": tuple(name for name in BLACK if name != "a bishop"),
    "Two knights": ("a bare king", "a pawn"),
    "A pawn": ("a bare king", "a queen"),
    "A rook": ("a bare king", "a queen"),
}


@dataclass(frozen=True, slots=True)
class Guide:
    examples: dict[str, Ruling]
    material: dict[str, dict[str, Ruling]]
    """By what the side with time left has, and then by what the side that flagged has."""


def write_guide() -> Guide:
    return Guide(
        {title: rule_on(fen, flagged, POSITIONS) for title, (fen, flagged) in EXAMPLES.items()},
        {white: {black: _match(white, black) for black in blacks} for white, blacks in MATCHES.items()},
    )


def _match(white: str, black: str) -> Ruling:
    board = chess.Board(KINGS)
    for man in f"{WHITE[white]} {BLACK[black]}".split():
        board.set_piece_at(chess.parse_square(man[1:]), chess.Piece.from_symbol(man[0]))
    return rule_on(board.fen(), chess.BLACK, POSITIONS)
