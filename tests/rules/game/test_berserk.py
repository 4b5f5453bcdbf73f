import pytest

from flagfall.rules.game.rules import Game
from flagfall.rules.refusal import Forbidden, Refused
from flagfall.rules.timing.berserk import Berserkers
from flagfall.rules.timing.control import Period, TimeControl
from tests.support.games import played, terms


def new(*periods):
    return Game.new(terms(control=TimeControl(periods) if periods else None)).running(0)


def times(game, now=0):
    reading = game.clock.reading(now)
    return reading.white_ms, reading.black_ms


@pytest.mark.parametrize(
    ("before", "who", "after", "left"),
    [
        ("", ["white"], "e2e4 e7e5", (90_000, 182_000)),
        ("", ["black"], "e2e4 e7e5", (182_000, 90_000)),
        ("e2e4", ["black"], "e7e5", (182_000, 90_000)),
        ("", ["black", "white", "black"], "e2e4 e7e5", (90_000, 90_000)),
    ],
)
def test_only_who_goes_berserk_loses_half_the_time_and_the_increment(before, who, after, left):
    game = played(before)
    for player in who:
        game = game.berserked(player)
    game = played(f"{after} g1f3 b8c6", game)
    assert (times(game), game.berserk) == (left, Berserkers("white" in who, "black" in who))


def test_it_is_too_late_after_ones_first_move_but_a_repeat_is_harmless():
    for moves, player in (("e2e4", "white"), ("e2e4 e7e5", "black")):
        with pytest.raises(Refused, match="before your first move"):
            played(moves).berserked(player)
    with pytest.raises(Forbidden):
        new().berserked("spectator")
    with pytest.raises(Refused, match="over"):
        new().resigned("white", 0).berserked("black")
    game = played("e2e4", new().berserked("white"))
    assert game.berserked("white") is game


def test_it_buys_no_time_for_the_first_move_and_starts_no_frozen_clock():
    assert new().berserked("white").clock.deadline == 30_000
    assert new().frozen_at(1000).berserked("white").clock.deadline is None


def test_the_delay_goes_too_and_the_flag_falls_at_half_time():
    game = played("e2e4 e7e5", new(Period(60_000, delay_ms=5000)).berserked("white"))
    assert times(game, 4000) == (26_000, 60_000)
    assert game.clock.deadline == 30_000 + game.clock.mover.allowance_ms
    with pytest.raises(Refused, match="too late"):
        game.moved("white", "g1f3", 30_000)
    assert times(played("g1f3", game, now=4000), 8000) == (26_000, 60_000)


def test_later_periods_are_halved_as_well():
    game = new(Period(60_000, 1000, moves=2), Period(20_000, 1000)).berserked("black")
    assert times(played("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5", game)) == (82_000, 40_000)
