"""Whether any mate fits within what the men could ever reach."""

from chess import KING, KNIGHT, PAWN, QUEEN

from flagfall.rules.movegen.geometry import BIT, KING_STEPS, attacks, squares
from flagfall.rules.verdict.reach import Man, Reach


def mate_might_fit(reach: Reach, winner: int) -> bool:
    """Whether a mate might fit the squares that the men can reach. False proves that `winner` can never mate."""
    men = [man for man in reach.men if man.home & ~reach.walls or man.colour == winner]
    hits = helpers = checks = 0
    for man in men:
        if man.colour == winner:
            hits |= man.hits
            checks |= man.hits if man.kind != KING else 0
        elif man.kind != KING:
            helpers |= man.anywhere
    own_walls = sum(man.home for man in reach.men if man.colour != winner) & reach.walls
    for square in squares(reach.king(winner ^ 1).area & checks):
        flights = KING_STEPS[square] & ~own_walls & ~reach.guarded[winner]
        if not flights & ~(hits | helpers) and _closes(men, winner, square, flights, reach.walls):
            return True
    return False


def _closes(men: list[Man], winner: int, king: int, flights: int, walls: int) -> bool:
    """Whether the men, each from one square, can check the king and take every flight from him."""
    needed = flights | BIT[king]
    walls &= ~BIT[king]
    still_open = {needed}
    for man in men:
        if man.colour == winner:
            choices = _covers(man, king, needed, walls) if man.hits & needed else set()
        else:
            choices = {BIT[flight] for flight in squares(man.anywhere & flights)} if man.kind != KING else set()
        still_open |= {left & ~choice for left in still_open for choice in choices}
        if 0 in still_open:
            return True
    return False


def _covers(man: Man, king: int, needed: int, walls: int) -> set[int]:
    area = man.area & ~BIT[king] & ~(KING_STEPS[king] if man.kind == KING else 0)
    covers = {attacks(man.kind, man.colour, square, walls) & needed for square in squares(area)}
    if man.kind == PAWN and man.promoted_area:
        placements = squares(man.promoted_area & ~BIT[king])
        covers |= {
            attacks(kind, man.colour, square, walls) & needed for kind in (QUEEN, KNIGHT) for square in placements
        }
    return covers
