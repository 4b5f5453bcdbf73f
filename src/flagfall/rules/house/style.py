"""What tells one character's play from another's of the same strength: favourite openings, and a style."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

import chess

from flagfall.i18n import Message, all_of, msg, sentences


class Style(Enum):
    PLAIN = auto()
    ATTACKER = auto()
    GRABBER = auto()
    CAREFUL = auto()
    PUSHER = auto()
    JUMPER = auto()
    RAIDER = auto()


STYLES = {
    Style.PLAIN: msg("Plays a bit of everything."),
    Style.ATTACKER: msg("Goes for your king."),
    Style.GRABBER: msg("Takes whatever is on offer."),
    Style.CAREFUL: msg("Stays close to home."),
    Style.PUSHER: msg("Marches the pawns."),
    Style.JUMPER: msg("Loves the knights."),
    Style.RAIDER: msg("Brings the queen out."),
}


@dataclass(frozen=True, slots=True)
class Opening:
    name: Message
    colour: chess.Color
    lines: tuple[str, ...]
    """In SAN, from the start."""


@dataclass(frozen=True, slots=True)
class Personality:
    style: Style = Style.PLAIN
    openings: tuple[Opening, ...] = ()

    @property
    def description(self) -> Message:
        names = [opening.name for opening in self.openings]
        return sentences(STYLES[self.style], msg("Likes {openings}.", openings=all_of(names)) if names else None)

    def favourite_move(self, board: chess.Board) -> chess.Move | None:
        """The next move of a favourite line, if the game is still in one."""
        if board.ply() >= LONGEST_LINE:
            return None
        return _book(self.openings).get(board.epd())


LONGEST_LINE = 10


@cache
def _book(openings: tuple[Opening, ...]) -> dict[str, chess.Move]:
    book: dict[str, chess.Move] = {}
    for opening in openings:
        for line in opening.lines:
            board = chess.Board()
            for san in line.split():
                move = board.parse_san(san)
                if board.turn == opening.colour:
                    book.setdefault(board.epd(), move)
                board.push(move)
    return book


def _white(name: Message, *lines: str) -> Opening:
    return Opening(name, chess.WHITE, lines)


def _black(name: Message, *lines: str) -> Opening:
    return Opening(name, chess.BLACK, lines)


EARLY_QUEEN = _white(msg("an early queen"), "e4 e5 Qh5 Nc6 Bc4", "e4 e5 Qh5 d6 Bc4", "e4 c5 Bc4 Nc6 Qf3")
FOUR_KNIGHTS = _white(msg("the Four Knights"), "e4 e5 Nf3 Nc6 Nc3", "e4 e5 Nf3 Nf6 Nc3", "e4 c5 Nc3")
ITALIAN = _white(msg("the Italian Game"), "e4 e5 Nf3 Nc6 Bc4 Bc5 c3", "e4 e5 Nf3 Nc6 Bc4 Nf6 d3", "e4 e5 Nf3 d6 Bc4")
SCOTCH = _white(msg("the Scotch Game"), "e4 e5 Nf3 Nc6 d4 exd4 Nxd4", "e4 e5 Nf3 d6 d4")
SPANISH = _white(msg("the Ruy Lopez"), "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O", "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O")
KINGS_GAMBIT = _white(msg("the King's Gambit"), "e4 e5 f4 exf4 Nf3", "e4 e5 f4 d6 Nf3", "e4 e5 f4 Nc6 Nf3")
LONDON = _white(msg("the London System"), "d4 d5 Bf4 Nf6 e3 e6 Nf3", "d4 d5 Bf4 Nc6 e3", "d4 Nf6 Bf4", "d4 e6 Bf4")
QUEENS_GAMBIT = _white(msg("the Queen's Gambit"), "d4 d5 c4 e6 Nc3", "d4 d5 c4 c6 Nf3", "d4 d5 c4 dxc4 e3", "d4 Nf6 c4")
ENGLISH = _white(msg("the English Opening"), "c4 e5 Nc3 Nf6 g3", "c4 e5 Nc3 Nc6 g3", "c4 Nf6 Nc3", "c4 c5 Nc3")

OPEN_GAME = _black(msg("the Open Game"), "e4 e5 Nf3 Nc6", "e4 e5 Bc4 Nf6", "d4 d5")
PETROV = _black(msg("the Petrov Defence"), "e4 e5 Nf3 Nf6 Nxe5 d6", "d4 Nf6")
SCANDINAVIAN = _black(msg("the Scandinavian Defence"), "e4 d5 exd5 Qxd5 Nc3 Qa5", "d4 d5")
SICILIAN = _black(msg("the Sicilian Defence"), "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6", "e4 c5 Nc3 Nc6", "d4 Nf6")
FRENCH = _black(msg("the French Defence"), "e4 e6 d4 d5 e5 c5", "e4 e6 Nf3 d5", "d4 e6")
CARO_KANN = _black(msg("the Caro-Kann Defence"), "e4 c6 d4 d5 e5 Bf5", "e4 c6 Nf3 d5", "d4 d5 c4 c6")
KINGS_INDIAN = _black(
    msg("the King's Indian Defence"), "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6", "d4 Nf6 Nf3 g6", "e4 d6 d4 Nf6 Nc3 g6"
)
