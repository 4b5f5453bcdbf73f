"""An arena's rules for a flag fall, and dead positions, through the real server."""

import html

import pytest

from tests.support.api import entrant, new_arena, paired, play
from tests.support.games import LOCKED
from tests.support.server import until


@pytest.mark.parametrize(("sent", "chosen", "words"), [(None, "fide", "your help"), ("chesscom", "chesscom", "knight")])
def test_api_chooses_the_rules_and_the_arena_shows_them(shared_server, sent, chosen, words):
    organiser, arena = new_arena(shared_server, timeoutRules=sent)
    assert organiser.tournaments.get_tournament(arena)["timeoutRules"] == chosen
    assert words in shared_server.visitor().get(f"/arena/{arena}").text


def test_organisers_forms_choose_the_rules(shared_server):
    organiser, form = shared_server.organiser(), {"tc": "3+2", "length": "30", "timeout_rules": "uschess"}
    arena = organiser.post("/organiser", {**form, "start": "15"}).url.rpartition("/")[2]
    assert organiser.get(f"/api/tournament/{arena}").json()["timeoutRules"] == "uschess"
    waits = dict.fromkeys(["rest_ms", "first_move_ms", "house_ms", "rematch_ms", "third_meeting_ms"], 5)
    assert '"uschess" selected' in organiser.post("/organiser/settings", {**form, **waits, "time_zone": "UTC"}).text


def test_dead_position_ends_the_game_as_a_draw(server):
    _, arena = new_arena(server)
    game, white, black = paired(entrant(server, arena), entrant(server, arena))
    play(game, white, black, LOCKED)
    until(lambda: not white.games.get_ongoing())
    exported = white.games.export(game)
    assert (exported["status"], exported.get("winner")) == ("draw", None)
    pgn = " ".join(white.games.export(game, as_pgn=True).split())
    assert pgn.endswith("Dead position: neither side can checkmate. } 1/2-1/2")
    assert "Neither side can ever checkmate" in html.unescape(server.visitor().get(f"/game/{game}").text)
