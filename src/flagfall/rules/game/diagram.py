"""A game's position, and the forms that pages are sent: its legal moves, its FEN, and the SAN of a move.

With python-chess these would be a third of a move's cost, so they come from `movegen`. Tests hold the two together.
"""

import struct
import sys
from functools import lru_cache

import chess
from chess import KING, PAWN, SQUARE_NAMES
from msgspec import Struct

from flagfall.rules.movegen.geometry import BIT
from flagfall.rules.movegen.moves import options
from flagfall.rules.movegen.state import (
    CELLS,
    EN_PASSANT,
    KEY,
    KIND,
    OUR_KING,
    US,
    State,
    after,
    after_passing,
    colour_of,
    state_of,
)

SQUARES = {name: square for square, name in enumerate(SQUARE_NAMES)}

_PLAIN_UCI = [[origin + target for target in SQUARE_NAMES] for origin in SQUARE_NAMES]
_LETTERS = " PNBRQK "
_SYMBOLS = bytes(ord(_LETTERS[man & KIND] if colour_of(man) else _LETTERS[man & KIND].lower()) for man in range(256))
_GAPS = [(b" " * length, b"%d" % length) for length in range(8, 0, -1)]
_ranks = struct.Struct("8s" * 8).unpack


class Diagram(Struct, frozen=True, gc=False):
    state: State
    choices: list[tuple[int, int]]
    """Each man that can move, as his square and his targets."""
    legal: str
    """The legal moves in UCI, with spaces between."""
    in_check: bool
    earlier: tuple[int, ...]
    """The keys of the positions before this one, back to the last capture or pawn's move."""

    @staticmethod
    def of(board: chess.Board) -> "Diagram":
        """Returns the board's diagram, which keeps of its past only the count towards fifty moves."""
        return _drawn(state_of(board), (0,) * board.halfmove_clock)

    @property
    def times_seen(self) -> int:
        return self.earlier.count(self.state[KEY]) + 1

    @property
    def placement(self) -> str:
        """The first field of a FEN."""
        text = b"/".join(_ranks(self.state[CELLS].translate(_SYMBOLS))[::-1])
        for gap, digit in _GAPS:
            text = text.replace(gap, digit)
        return text.decode()

    def played(self, uci: str) -> tuple["Diagram", str]:
        """The next diagram, and the SAN of the move, which must be one of `legal`."""
        cells, name = self.state[CELLS], uci[2:4]
        origin, target, promotion = SQUARES[uci[:2]], SQUARES[name], _LETTERS.index(uci[4:].upper())
        kind = cells[origin] & KIND
        earlier = () if kind == PAWN or cells[target] else (*self.earlier, self.state[KEY])
        if kind == PAWN:
            san = name if origin & 7 == target & 7 else f"{uci[0]}x{name}"
            san += f"={_LETTERS[promotion]}" if promotion else ""
        elif kind == KING and abs(target - origin) == 2:
            san, target = ("O-O", origin + 3) if target > origin else ("O-O-O", origin - 4)
        else:
            san = f"{_LETTERS[kind]}{self._which(origin, target)}{'x' if cells[target] else ''}{name}"
        later = _drawn(after(self.state, origin | target << 6 | promotion << 12), earlier)
        return later, sys.intern(san + ("+" if later.legal else "#") if later.in_check else san)

    def _which(self, origin: int, target: int) -> str:
        """As much of a piece's square as tells it from others of its kind that could make the move."""
        cells, landing = self.state[CELLS], BIT[target]
        kind = cells[origin] & KIND
        rivals = [at for at, to in self.choices if to & landing and at != origin and cells[at] & KIND == kind]
        if not rivals:
            return ""
        name = SQUARE_NAMES[origin]
        if all(square & 7 != origin & 7 for square in rivals):
            return name[0]
        return name if any(square >> 3 == origin >> 3 for square in rivals) else name[1]


def _drawn(state: State, earlier: tuple[int, ...]) -> Diagram:
    cells, (choices, danger) = state[CELLS], options(state)
    if (passed := state[EN_PASSANT]) and not any(cells[at] & KIND == PAWN and to & BIT[passed] for at, to in choices):
        # A capture that is not legal makes no difference to a repetition. Passing twice only forgets it.
        state = after_passing(after_passing(state))
    return Diagram(state, choices, _in_uci(state, choices), bool(danger & BIT[state[OUR_KING]]), earlier)


def _in_uci(state: State, choices: list[tuple[int, int]]) -> str:
    moves: list[str] = []
    cells, own_men = state[CELLS], state[US]
    for origin, targets in choices:
        to = _PLAIN_UCI[origin]
        if targets & own_men:
            # The generator castles by taking the rook.
            moves.append(to[origin + 2 if targets > BIT[origin] else origin - 2])
        elif cells[origin] & KIND == PAWN and targets & chess.BB_BACKRANKS:
            moves += [to[target] + piece for target in chess.scan_forward(targets) for piece in "qrbn"]
        else:
            moves.append(_plain_moves(origin, targets))
    return " ".join(moves)


@lru_cache(maxsize=1 << 14)
def _plain_moves(origin: int, targets: int) -> str:
    """Cached, because most men have the same moves as they had a turn earlier."""
    return " ".join([_PLAIN_UCI[origin][target] for target in chess.scan_reversed(targets)])


OPENING = Diagram.of(chess.Board())
