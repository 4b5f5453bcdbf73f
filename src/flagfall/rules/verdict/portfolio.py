"""Shares a budget among searches that are steered differently, since each finds mates that the others miss."""

from collections.abc import Iterator

from flagfall.rules.movegen.state import THEM, US, State
from flagfall.rules.verdict import plans
from flagfall.rules.verdict.budget import Meter
from flagfall.rules.verdict.mating_patterns import MatePatternFinder
from flagfall.rules.verdict.quick_proofs import NoMateProver
from flagfall.rules.verdict.reach import reach_of
from flagfall.rules.verdict.routes import Routes
from flagfall.rules.verdict.search import Search

_MEN_OF_AN_ENDING = 8
_GLANCE, _FIRST_HUNT = 48, 300
_PATTERN, _PATTERN_GROWTH = 500, 20
_HUNT_A_ROUND, _ROAM_A_ROUND, _ROUNDS_OF_GROWTH = 100, 400, 10
_COST_OF_ROUTES = 30


def mating_line(root: State, winner: int, proves_no_mate: NoMateProver, meter: Meter) -> list[int] | None:
    """A line to mate, or None when it is proved that there is none. Raises OutOfBudgetError."""
    # In an ending, people look at the line, and a mate that is a move or two away should be shown as such.
    if (root[US] | root[THEM]).bit_count() <= _MEN_OF_AN_ENDING:
        glance = Search(root, winner, plans.nearest_first(root), proves_no_mate)
        if glance.run(_GLANCE, meter):
            return glance.line
    hunt = Search(root, winner, plans.hunt(root, winner), proves_no_mate)
    if hunt.run(_FIRST_HUNT, meter):
        return hunt.line

    roam = Search(root, winner, plans.roam(root, winner), proves_no_mate)
    from_root = _pattern_plans(root, winner, meter)
    phases_tried: set[int] = set()
    round_ = 0
    while True:
        round_ += 1
        attempts: list[tuple[State, list[int], plans.Plan | None]] = [(root, [], next(from_root, None))]
        # A mate may need the pawns to change first, so patterns are also drawn from the new ground that others found.
        for start, lead_in in filter(None, (hunt.best(phases_tried), roam.best(phases_tried))):
            attempts.append((start, lead_in, next(_pattern_plans(start, winner, meter), None)))
        for start, lead_in, plan in attempts:
            if plan:
                search = Search(start, winner, plan, proves_no_mate)
                search.run(_PATTERN + _PATTERN_GROWTH * round_, meter)
                if search.line is not None:
                    return lead_in + search.line
        for search, share in (hunt, _HUNT_A_ROUND), (roam, _ROAM_A_ROUND):
            if search.run(share * min(round_, _ROUNDS_OF_GROWTH), meter):
                return search.line


def _pattern_plans(state: State, winner: int, meter: Meter) -> Iterator[plans.Plan]:
    meter.spend(_COST_OF_ROUTES)
    if reach := reach_of(state):
        routes = Routes(state, reach)
        for pattern in MatePatternFinder(routes, reach, winner).patterns(meter):
            yield plans.towards(pattern, routes, winner)
