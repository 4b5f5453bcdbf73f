from datetime import datetime
from itertools import count

import pytest
from sqlalchemy.exc import IntegrityError

from flagfall.cli.folder import changing
from flagfall.club.accounts import queries as account_queries
from flagfall.club.accounts.enrolment import enrol
from flagfall.club.archive.service import file_game
from flagfall.club.awards import queries as award_queries
from flagfall.club.awards.service import after_game
from flagfall.club.games import queries as game_queries
from flagfall.club.games.results import settle
from flagfall.infra.db import settings
from flagfall.infra.hooks import Hook
from flagfall.rules.game.record import last_ply
from flagfall.rules.game.rules import Game
from flagfall.rules.house.roster import LADDER
from flagfall.rules.rating.counting import Unrated, house_exception
from flagfall.rules.timing.units import HOUR
from tests.support.games import SCHOLARS_MATE, played, terms

FROG, MOLE, OWL = (character.id for character in LADDER[:3])
OTHER_MATE = "e2e4 e7e5 d1h5 b8c6 f1c4 g8f6 h5f7"
IDS = count()


@pytest.fixture
def connection(engine):
    with changing(engine) as connection:
        yield connection


@pytest.fixture
def person(connection):
    return enrol(connection, "Person", "casual", 0).id


def play(connection, white, black, moves="e2e4 e7e5", end=None, at=0, rated=True):
    """White resigns, unless the moves or `end` finish the game."""
    game = Game.new(terms(str(next(IDS)), white, black, rated=rated, at=at)).running(at)
    game_queries.add(connection, [game.terms])
    for uci in moves.split():
        game = played(uci, game, at)
        game_queries.add_move(connection, game.terms.id, game.clock.plies, last_ply(game, at))
    game = game if game.ending else end(game) if end else game.resigned(white, at)
    on_finished = Hook()
    on_finished.add(file_game)
    on_finished.add(after_game)
    return settle(connection, game, game.ending, on_finished).change


def rating(connection, player):
    return account_queries.by_ids(connection, [player])[player].rating


@pytest.mark.parametrize(("strength", "start"), [("new", 600), ("casual", 1000), ("club", 1500)])
def test_newcomer_starts_from_their_own_answer(connection, strength, start):
    newcomer = enrol(connection, "Newcomer", strength, 0).rating
    assert (newcomer.shown, newcomer.deviation) == (start, 200)


def test_one_loss_to_an_equal_costs_a_newcomer_under_a_hundred_points(connection, person):
    change = play(connection, person, enrol(connection, "Other", "casual", 0).id)
    assert (change.white, change.black) == (-79, 79)


@pytest.mark.parametrize("moves", ["", "e2e4"])
def test_game_that_ends_before_both_have_moved_gives_no_rating_and_no_badge(connection, person, moves):
    other = enrol(connection, "Other", "club", 0).id
    for end in (lambda g: g.resigned(other, 0), lambda g: g.draw_offered(other, 0).draw_offered(person, 0)):
        assert play(connection, person, other, moves, end).unrated is Unrated.NOT_PLAYED_OUT
    assert (rating(connection, person).games, award_queries.badges_of(connection, [person, other])) == (0, {})
    assert award_queries.count_played(connection, (person, other), HOUR, 10) == {person: 0, other: 0}


def test_game_against_a_house_player_moves_both_ratings(connection, person):
    assert (rating(connection, FROG).value, rating(connection, FROG).deviation) == (LADDER[0].strength, 60)
    change = play(connection, person, FROG)
    assert change.white < 0 < change.black
    assert rating(connection, person).shown == 1000 + change.white
    assert rating(connection, FROG).shown == LADDER[0].strength + change.black


def test_games_that_are_not_rated_change_nothing(connection, person):
    before = rating(connection, person), rating(connection, FROG)
    assert play(connection, FROG, MOLE).unrated is Unrated.HOUSE_ONLY
    assert play(connection, person, FROG, rated=False).unrated is Unrated.CASUAL
    for end in (lambda g: g.expired(HOUR), lambda g: g.forfeited(person, 0), lambda g: g.voided(0)):
        assert play(connection, person, FROG, "e2e4", end).unrated is Unrated.NOT_PLAYED_OUT
    assert (rating(connection, person), rating(connection, FROG)) == before


def test_win_that_repeats_the_last_over_any_house_player_or_over_this_one_is_unrated(connection, person):
    wins = [(FROG, SCHOLARS_MATE), (MOLE, SCHOLARS_MATE), (OWL, OTHER_MATE), (FROG, SCHOLARS_MATE), (MOLE, OTHER_MATE)]
    repeats = [play(connection, person, house, moves).unrated is Unrated.REPEATED_WIN for house, moves in wins]
    assert repeats == [False, True, False, True, False]


def test_repeated_loss_and_repeated_win_over_a_person_are_rated(connection, person):
    other = enrol(connection, "Other", "casual", 0).id
    for white, black in [(FROG, person), (person, other)] * 2:
        assert play(connection, white, black, SCHOLARS_MATE).unrated is None


@pytest.mark.parametrize(("same_plies", "unrated"), [(39, None), (40, Unrated.REPEATED_WIN)])
def test_only_the_first_twenty_moves_are_compared(same_plies, unrated):
    moves = ["same"] * same_plies + ["new"] * 9
    assert house_exception(won=True, moves=moves, last_wins=[["same"] * 60], rated_today=0) is unrated


def test_sixth_rated_game_of_the_clubs_day_against_one_house_player_is_unrated(connection, person):
    settings.put(connection, settings.PREFERENCES, {"time_zone": "Pacific/Auckland"})
    midnight = round(datetime.fromisoformat("2027-01-15T00:00+13:00").timestamp() * 1000)
    play(connection, person, FROG, rated=False, at=midnight - HOUR)
    results = [play(connection, person, FROG, at=midnight - 1).unrated for _ in range(7)]
    assert results == [None] * 5 + [Unrated.DAILY_LIMIT] * 2
    assert play(connection, person, MOLE, at=midnight - 1).unrated is None
    assert play(connection, person, FROG, at=midnight).unrated is None


def test_store_lets_a_house_player_but_not_a_person_have_two_live_games(connection, person):
    game_queries.add(connection, [terms("one", person, FROG), terms("two", MOLE, FROG)])
    with pytest.raises(IntegrityError):
        game_queries.add(connection, [terms("three", OWL, person)])
