"""Everywhere that each man could ever stand: an over-estimate, so what it rules out is impossible.

It starts from the guess that nobody moves or is taken, and widens the guess until no move contradicts it. The men who
are then still unmoved and untaken are walls for ever. The idea is Miguel Ambrona's, in "A Practical Algorithm for
Chess Unwinnability" (FUN 2022).
"""

from dataclasses import dataclass

from chess import KING, KNIGHT, PAWN, QUEEN

from flagfall.rules.movegen.geometry import ALL, BIT, LAST_RANK, flood, forward, pawn_attacks, squares, steps
from flagfall.rules.movegen.state import KIND, State, castled_squares, colour_of


@dataclass(slots=True)
class Man:
    kind: int
    colour: int
    home: int
    """His square now, as a mask."""
    area: int
    """Where he could stand as what he is now."""
    promoted_area: int = 0
    hits: int = 0
    """What he could attack, from anywhere and as anything."""
    may_fall: bool = False
    may_change_file: bool = False

    @property
    def anywhere(self) -> int:
        return self.area | self.promoted_area


@dataclass(slots=True)
class Reach:
    men: list[Man]
    walls: int
    guarded: list[int]
    """By colour: the squares that its walls attack for ever, where the other king can never step."""

    def king(self, colour: int) -> Man:
        return next(man for man in self.men if man.kind == KING and man.colour == colour)


def reach_of(state: State, unless_promoted_by: int | None = None) -> Reach | None:
    """Works out the squares that each man could ever reach.

    None as soon as it is plain that the colour `unless_promoted_by` might promote, which leaves little to prove.
    """
    cells, us, them, *_, en_passant, castling, _ = state
    men = [Man(cells[at] & KIND, colour_of(cells[at]), BIT[at], BIT[at]) for at in squares(us | them)]
    if en_passant or castling:
        _allow_special_moves(men, state)
    # Front pawns first, since each bounds those behind it.
    pawns = [man for man in reversed(men) if man.kind == PAWN and man.colour]
    pawns += [man for man in men if man.kind == PAWN and not man.colour]
    pieces = [man for man in men if man.kind != PAWN]
    while True:
        reach = _standing(men)
        before = [(man.area, man.promoted_area, man.may_fall, man.may_change_file) for man in men]
        _move_pieces(pieces, reach)
        _move_pawns(pawns, men, reach.walls)
        if any(pawn.promoted_area and pawn.colour == unless_promoted_by for pawn in pawns):
            return None
        _capture(men, reach.guarded)
        if before == [(man.area, man.promoted_area, man.may_fall, man.may_change_file) for man in men]:
            return reach


def _allow_special_moves(men: list[Man], state: State) -> None:
    """A pawn open to en passant counts as on the square he passed too. Castling may leap in Chess960."""
    at = {man.home.bit_length() - 1: man for man in men}
    _, us, *_, our_king, their_king, _, en_passant, castling, _ = state
    if en_passant:
        at[en_passant ^ 8].area |= BIT[en_passant]
    for rook in squares(castling):
        king = our_king if us & BIT[rook] else their_king
        if king & 7 != 4 or rook & 7 not in (0, 7):  # In standard chess both could walk there.
            king_to, rook_to = castled_squares(king, rook)
            at[king].area |= BIT[king_to]
            at[rook].area |= BIT[rook_to]


def _standing(men: list[Man]) -> Reach:
    walls, guarded = 0, [0, 0]
    for man in men:
        if man.area == man.home and not (man.may_fall or man.promoted_area):
            walls |= man.home
            guarded[man.colour] |= pawn_attacks(man.home, man.colour) if man.kind == PAWN else steps(man.kind, man.home)
    return Reach(men, walls, guarded)


def _move_pieces(pieces: list[Man], reach: Reach) -> None:
    free = ALL ^ reach.walls
    for man in pieces:
        man.area = flood(man.kind, man.area, free & ~reach.guarded[man.colour ^ 1] if man.kind == KING else free)
        man.hits = steps(man.kind, man.area)


def _move_pawns(pawns: list[Man], men: list[Man], walls: int) -> None:
    prey, file_bound, queue_ends = [0, 0], [0, 0], [0, 0]
    for man in men:
        if man.kind != KING:
            prey[man.colour ^ 1] |= man.anywhere
        if man.kind == PAWN and not (man.may_fall or man.may_change_file):
            file_bound[man.colour] |= man.home
    for pawn in pawns:
        colour, area = pawn.colour, pawn.area
        # While he keeps to his file he cannot pass a pawn who keeps to it for ever, be it a foe or a friend.
        free = ALL ^ walls
        if not pawn.may_change_file:
            free &= ~(file_bound[colour ^ 1] | queue_ends[colour])
        while True:
            captures = pawn_attacks(area, colour) & prey[colour]
            wider = area | forward(area, colour) & free | captures
            if wider == area:
                break
            area = wider
        pawn.may_change_file = pawn.may_change_file or bool(captures)
        pawn.area = area & ~LAST_RANK[colour]
        pawn.hits = pawn_attacks(pawn.area, colour)
        if crowned := area & LAST_RANK[colour]:
            as_queen, as_knight = flood(QUEEN, crowned, ALL ^ walls), flood(KNIGHT, crowned, ALL ^ walls)
            pawn.promoted_area = as_queen | as_knight
            pawn.hits |= steps(QUEEN, as_queen) | steps(KNIGHT, as_knight)
        elif pawn.home & file_bound[colour] and not captures:
            queue_ends[colour] |= BIT[area.bit_length() - 1] if colour else area & -area


def _capture(men: list[Man], guarded: list[int]) -> None:
    hits = [0, 0]
    for man in men:
        hits[man.colour] |= man.hits & ~guarded[man.colour ^ 1] if man.kind == KING else man.hits
    for man in men:
        if man.kind != KING and man.anywhere & hits[man.colour ^ 1]:
            man.may_fall = True
