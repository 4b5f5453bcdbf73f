"""What Lichess's specification requires, and its clients read."""

import json

import chess
import pytest

from flagfall.rules.house.roster import LADDER
from tests.support.api import entrant, new_arena, paired, play
from tests.support.bot_client import lines_of
from tests.support.games import SCHOLARS_MATE
from tests.support.server import until


@pytest.mark.parametrize(("answer", "done"), [("accept", "accepted"), ("decline", "declined"), ("cancel", "canceled")])
def test_a_challenge_that_is_kept_alive_ends_with_its_answer(shared_server, answer, done):
    host, guest, url = shared_server.client(f"Host {done}"), shared_server.client(f"Guest {done}"), shared_server.url
    wanted = {"days": 1, "keepAliveStream": "true", "fen": chess.STARTING_FEN}
    reply = host.session.post(f"{url}/api/challenge/Guest {done}", wanted, stream=True)
    lines = lines_of(reply)
    challenge = next(lines)
    assert (reply.headers["content-type"], challenge["status"]) == ("application/x-ndjson", "created")
    assert challenge["url"] == f"{url}/invite/{challenge['id']}"
    assert (host if answer == "cancel" else guest).session.post(f"{url}/api/challenge/{challenge['id']}/{answer}").ok
    assert list(lines) == [{"done": done}]
    show = f"{url}/api/challenge/{challenge['id']}/show"
    assert guest.session.get(show).json()["status"] == done
    assert shared_server.client("Onlooker").session.get(show).status_code == 404


def test_a_challenge_to_the_house_is_done_at_once(shared_server):
    wanted = {"clock.limit": 60, "clock.increment": 1, "keepAliveStream": True}
    reply = shared_server.client("Hasty").session.post(f"{shared_server.url}/api/challenge/{LADDER[0].name}", wanted)
    challenge, last = lines_of(reply)
    assert (challenge["status"], last) == ("accepted", {"done": "accepted"})


def test_an_arena_and_its_game_have_the_required_fields(shared_server):
    organiser, arena = new_arena(shared_server, name="Required", position=chess.STARTING_FEN)
    game, white, black = paired(entrant(shared_server, arena), entrant(shared_server, arena))

    def get(path, client=white):
        reply = client.session.get(shared_server.url + path, headers={"accept": "application/json"})
        return [json.loads(line) for line in reply.text.splitlines()]

    assert [get("/api/account/playing?nb=0", side)[0]["nbMyTurn"] for side in (white, black)] == [1, 0]
    organiser.session.post(f"{shared_server.url}/api/tournament/{arena}/terminate")
    play(game, white, black, SCHOLARS_MATE)
    until(lambda: get(f"/api/tournament/{arena}")[0]["isFinished"])
    (full,), (exported,) = get(f"/api/tournament/{arena}"), get(f"/game/export/{game}")
    assert (full["createdBy"], full["perf"]) == (
        "arbiter",
        {"key": "blitz", "name": "Blitz", "icon": ")", "position": 1},
    )
    assert exported["arenaTour"] == {"id": arena, "name": "Required"}
    assert [row["performance"] for row in get(f"/api/tournament/{arena}/results")] == [1500, 500]
    won, perfs = exported["players"]["white"]["ratingDiff"], get("/api/account")[0]["perfs"]
    leaders = {row["username"]: row["perfs"]["blitz"] for row in get("/api/player/top/200/blitz")[0]["users"]}
    assert won > 0
    assert (perfs["blitz"]["prog"], leaders[white.name]["progress"], perfs["correspondence"]["prog"]) == (won, won, 0)

    visitor = shared_server.visitor()
    for link in f"/{game}", f"/{game}/white", f"/{game}/black":
        assert visitor.get(link).url == f"{shared_server.url}/game/{game}"
    assert visitor.get("/NoSuchId/white").status_code == 404
