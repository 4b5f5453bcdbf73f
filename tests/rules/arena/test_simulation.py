from collections import defaultdict
from itertools import groupby, pairwise

import pytest

from flagfall.rules.arena.standings import standings
from tests.support.rules.arena_simulation import simulate

FIELDS = [*range(1, 13), 16, 21, 30, 50, 99, 200]


@pytest.fixture(scope="module")
def evenings():
    return [simulate(people, seed=people) for people in FIELDS]


def longest_run(values):
    return max((len(list(run)) for _, run in groupby(values)), default=0)


def test_nobody_free_waits_over_fifty_seconds(evenings):
    assert 40_000 < max(evening.longest_wait for evening in evenings) <= 50_000


def test_nobody_meets_one_opponent_three_times_running(evenings):
    assert max(longest_run(evening.opponents(person)) for evening in evenings for person in evening.people) <= 2


def test_nobody_has_one_colour_four_times_running(evenings):
    assert max(longest_run(evening.colours(person)) for evening in evenings for person in evening.people) <= 3


def test_at_least_four_in_five_colours_alternate(evenings):
    changes = [
        a != b for evening in evenings for person in evening.people for a, b in pairwise(evening.colours(person))
    ]
    print(f"{sum(changes) / len(changes):.1%} of {len(changes)} colours alternate")
    assert sum(changes) / len(changes) >= 0.8


def test_standings_equal_those_recomputed_from_the_results(evenings):
    for evening in evenings:
        points, games, run, reached = (defaultdict(int) for _ in range(4))
        for result in evening.results:
            winner = result.ending.winner
            for colour, player in zip((True, False), result.pairing.players, strict=True):
                earned = int(result.plies >= 20) if winner is None else 2 * (winner == colour)
                points[player] += earned * (2 if run[player] >= 2 else 1)
                games[player] += 1
                run[player] = run[player] + 1 if winner == colour else 0
                reached[player] = result.ending.at if earned else reached[player]
        table = standings(evening.arena)
        assert games.keys() <= {entrant.id for entrant in table}
        assert [(e.sheet.points, e.sheet.on_fire) for e in table] == [(points[e.id], run[e.id] >= 2) for e in table]
        order = [(not games[e.id], -points[e.id], games[e.id], reached[e.id]) for e in table]
        assert order == sorted(order)


@pytest.mark.parametrize("people", [5, 7])
def test_odd_one_out_changes_with_the_house_off(people):
    evening = simulate(people, 1, house=False, come_and_go=False)
    assert len(evening.games) == people
    assert min(len(games) for games in evening.games.values()) >= 8
    assert max(longest_run(evening.colours(person)) for person in evening.people) <= 3
