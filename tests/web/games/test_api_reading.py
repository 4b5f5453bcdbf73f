"""Looking up players and exporting games, with the real berserk client."""

import io
from contextlib import closing
from datetime import date
from types import SimpleNamespace

import berserk
import chess.pgn
import pytest
from berserk.exceptions import ResponseError

from flagfall.rules.house.roster import ROSTER
from tests.support.api import play
from tests.support.games import SCHOLARS_MATE


def begin(white, black, name, moves, **terms):
    game = white.challenges.create(name, rated=True, color="white", **terms)["id"]
    black.challenges.accept(game)
    play(game, white, black, moves)
    return game


@pytest.fixture(scope="module")
def club(shared_server):
    """Ann has beaten Ben twice and then Shy, who hides games. She is playing Ben by post, and Shy is playing Ben."""
    ann, ben, shy = map(shared_server.client, ("Ann", "Ben", "Shy"))
    won = [begin(ann, ben, "ben", SCHOLARS_MATE, clock_limit=limit, clock_increment=0) for limit in (60, 600)]
    hidden = begin(ann, shy, "shy", SCHOLARS_MATE, clock_limit=60, clock_increment=0)
    by_post = begin(ann, ben, "ben", "d2d4", days=3)
    live = begin(shy, ben, "ben", "c2c4 c7c5", clock_limit=3600, clock_increment=0)
    shy.session.post(f"{shared_server.url}/api/account/preferences", {"showGames": False})
    stranger = berserk.Client(base_url=shared_server.url)
    return SimpleNamespace(
        ann=ann, ben=ben, shy=shy, won=won, hidden=hidden, by_post=by_post, live=live, anyone=stranger
    )


def ids(games):
    return [game["id"] for game in games]


def test_public_data_tells_no_more_than_a_profile(club):
    ann, shy = club.anyone.users.get_by_id("ANN", "nobody", "shy", "ann")
    assert ann == club.anyone.users.get_public_data("ann")
    assert (ann["username"], ann["perfs"]["blitz"]["games"], "seenAt" in ann) == ("Ann", 3, False)
    assert set(shy["perfs"]["blitz"]) == {"rating", "prov", "prog"}
    assert club.shy.users.get_public_data("shy")["perfs"]["blitz"]["games"] == 1
    (top,) = club.anyone.users.get_leaderboard("blitz", 1)
    rows = {row["id"]: row["perfs"]["rapid"]["rating"] for row in club.anyone.users.get_leaderboard("rapid", 200)}
    assert (top["perfs"]["blitz"]["rating"], rows["ann"]) == (max(rows.values()), ann["perfs"]["live"]["rating"])
    year, month, day, rating = club.anyone.users.get_rating_history("ann")[0]["points"][-1]
    assert (abs((date(year, month + 1, day) - date.today()).days) <= 1, rating) == (True, rows["ann"])


def test_a_person_is_online_only_to_themselves_and_playing_only_to_those_who_may_watch(club):
    with closing(club.shy.board.stream_incoming_events()) as events:
        next(events)
        seen = [who.users.get_realtime_statuses("shy", with_game_ids=True) for who in (club.ann, club.ben, club.shy)]
    shy, playing = {"id": "shy", "name": "Shy"}, {"playing": True, "playingId": club.live}
    assert seen == [[shy], [shy | playing], [shy | playing | {"online": True}]]
    assert [one["online"] for one in club.anyone.users.get_realtime_statuses(ROSTER[0].name, "nobody")] == [True]


def test_players_games_follow_the_options(club):
    def found(who=club.anyone, **options):
        return ids(who.games.export_by_player("ann", **options))

    first, second = club.won
    assert found() == [second, first]
    assert found(club.ann, sort="dateAsc", ongoing=True) == [first, second, club.hidden, club.by_post]
    assert found(sort="dateAsc", max=1) == [first]
    assert found(ongoing=True, max=2) == [club.by_post, second]
    assert found(ongoing=True, finished=False) == [club.by_post]
    assert found(ongoing=True, perf_type="bullet") == [first]
    assert found(ongoing=True, color="black") == found(ongoing=True, vs="shy") == found(analysed=True) == []
    with pytest.raises(ResponseError, match="dateDesc or dateAsc"):
        found(sort="best")


def test_hidden_games_are_left_out_of_every_export(club):
    asked = club.won[1], club.hidden, "missing", club.live, club.won[0]
    assert ids(club.anyone.games.export_multi(*asked)) == club.won[::-1]
    assert len(list(club.shy.games.export_multi(*asked, as_pgn=True))) == 4
    assert ids(club.anyone.games.export_by_player("ben", ongoing=True, finished=False)) == [club.by_post]
    assert ids(club.anyone.games.export_ongoing_by_player("ben")) == [club.by_post]
    assert ids(club.ben.games.export_ongoing_by_player("ben")) == [club.live]
    with pytest.raises(ResponseError, match="no game to show"):
        next(club.anyone.games.export_ongoing_by_player("shy"))
    assert ids(club.ben.games.get_ongoing(1)) == [club.live]


def test_parts_of_a_game_can_be_left_out(club):
    def parts(**options):
        text = club.anyone.games.export(club.won[0], as_pgn=True, **options)
        assert chess.pgn.read_game(io.StringIO(text)).headers["Result"] == "1-0"
        return [part for part in ("[White ", "Qxf7#", "%clk") if part in text]

    assert parts() == parts(evals=True, opening=True, literate=True) == ["[White ", "Qxf7#", "%clk"]
    assert (parts(tags=False), parts(clocks=False)) == (["Qxf7#", "%clk"], ["[White ", "Qxf7#"])
    assert parts(moves=False) == ["[White "]
    (game,) = club.anyone.games.export_by_player("ann", max=1, moves=False, clocks=False, pgn_in_json=True)
    assert ({"moves", "clocks"} & set(game), '[White "Ann"]' in game["pgn"]) == (set(), True)
