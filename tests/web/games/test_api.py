import io
from datetime import datetime, timedelta

import berserk
import chess.pgn
import pytest
import requests
from berserk.exceptions import ResponseError

from tests.support.api import entrant, new_arena, paired, play
from tests.support.games import SCHOLARS_MATE
from tests.support.server import until


def test_account(shared_server):
    account = shared_server.client("Zoë B").account.get()
    assert (account["id"], account["username"], account["perfs"]["blitz"]["rating"]) == ("zoë b", "Zoë B", 1000)
    assert isinstance(account["createdAt"], datetime)
    assert "title" not in account
    assert shared_server.client("Robot", bot=True).account.get()["title"] == "BOT"


def test_wrong_or_missing_token_is_a_401_and_a_cookie_is_no_token(shared_server):
    with pytest.raises(ResponseError, match="No such token") as caught:
        berserk.Client(berserk.TokenSession("wrong"), base_url=shared_server.url).account.get()
    assert caught.value.status_code == 401
    visitor = shared_server.player("Cookie holder")
    assert visitor.get("/api/account").status_code == 401
    assert (
        visitor.get("/api/account", headers={"Authorization": f"Bearer {visitor.cookies['flagfall']}"}).status_code
        == 401
    )


def test_whole_arena(shared_server):
    organiser, arena = new_arena(shared_server, name='The "big" one')
    clients = entrant(shared_server, arena), entrant(shared_server, arena)
    events = clients[0].board.stream_incoming_events()
    start = next(events)
    game, white, black = paired(*clients)
    assert (start["type"], start["game"]["gameId"], start["game"]["tournamentId"]) == ("gameStart", game, arena)
    assert start["game"]["opponent"]["username"] == clients[1].name
    assert next(clients[1].board.stream_incoming_events())["game"]["id"] == game

    states = black.board.stream_game_state(game)
    full = next(states)
    assert (full["type"], full["speed"], full["white"]["name"]) == ("gameFull", "blitz", white.name)
    assert (full["clock"], full["state"]["wtime"]) == ({"initial": 180_000, "increment": 2000}, 180_000)
    organiser.tournaments.terminate_arena(arena)
    assert not white.tournaments.get_tournament(arena)["isFinished"]
    play(game, white, black, SCHOLARS_MATE)
    seen = list(states)
    assert [len(state["moves"].split()) for state in seen] == [1, 2, 3, 4, 5, 6, 7]
    assert (seen[-1]["status"], seen[-1]["winner"], seen[-1]["winc"]) == ("mate", "white", timedelta(seconds=2))
    assert next(events)["type"] == "gameFinish"
    assert white.games.get_ongoing() == []

    until(lambda: white.tournaments.get_tournament(arena)["isFinished"])
    assert white.tournaments.get_tournament(arena)["podium"][0]["name"] == white.name
    assert arena in [each["id"] for each in white.tournaments.get()["finished"]]
    first, second = white.tournaments.stream_results(arena)
    assert (first["rank"], first["score"], first["username"], first["house"]) == (1, 2, white.name, False)
    assert first["rating"] > 1000 > second["rating"]
    (text,) = white.tournaments.export_arena_games(arena, as_pgn=True)
    pgn = chess.pgn.read_game(io.StringIO(text))
    assert (pgn.headers["Event"], pgn.headers["Result"], pgn.next().clock()) == ('The "big" one', "1-0", 180)
    (exported,) = white.tournaments.export_arena_games(arena, as_pgn=False)
    assert exported["moves"].endswith("Qxf7#")
    assert white.games.export(game) == exported
    for name, games in ((black.name, 1), ("Arbiter", 0)):
        reply = white.session.get(f"{shared_server.url}/api/tournament/{arena}/games", params={"player": name})
        assert reply.text.count("[Event ") == games


def test_refusals_draws_resigning_and_withdrawing(shared_server):
    organiser, arena = new_arena(shared_server)
    clients = entrant(shared_server, arena), entrant(shared_server, arena)
    game, white, black = paired(*clients)
    white.board.make_move(game, "e2e4")
    for client, uci in [(white, "e2e4"), (white, "e7e5"), (black, "e7e4"), (black, "banana"), (organiser, "e7e5")]:
        with pytest.raises(ResponseError) as caught:
            client.board.make_move(game, uci)
        assert caught.value.status_code in (400, 403)
        assert caught.value.cause["error"]
    states = white.board.stream_game_state(game)
    assert next(states)["state"]["moves"] == "e2e4"
    white.board.offer_draw(game)
    assert next(states)["wdraw"]
    black.board.decline_draw(game)
    assert "wdraw" not in next(states)
    black.board.offer_draw(game)
    white.board.accept_draw(game)
    assert list(states)[-1]["status"] == "draw"

    game, white, black = paired(*clients)
    black.tournaments.withdraw_arena(arena)
    white.board.resign_game(game)
    assert [state["state"]["status"] for state in black.board.stream_game_state(game)] == ["resign"]
    assert black.tournaments.get_tournament(arena)["me"] == {"rank": 1, "withdraw": True}
    assert len(list(white.tournaments.export_arena_games(arena, as_pgn=True))) == 2


def test_house_player_answers_over_the_api(shared_server):
    _, arena = new_arena(shared_server, house=True)
    client = entrant(shared_server, arena)
    game = until(lambda: [game for game in client.games.get_ongoing() if game["isMyTurn"]])[0]
    assert game["opponent"]["house"]
    client.board.make_move(game["gameId"], "a2a3" if game["color"] == "white" else "a7a6")
    assert until(lambda: [game for game in client.games.get_ongoing() if game["isMyTurn"]])[0]["hasMoved"]
    assert sum(row["house"] for row in client.tournaments.stream_results(arena)) == 3
    client.tournaments.withdraw_arena(arena)


def test_idle_stream_sends_a_blank_line(shared_server):
    with shared_server.client("Idler").session.get(f"{shared_server.url}/api/stream/event", stream=True) as stream:
        assert next(stream.iter_content(None)) == b"\n"


def test_arena_parameters_come_as_json_a_form_or_a_query(shared_server):
    client, url = shared_server.client("Arbiter", organiser=True), f"{shared_server.url}/api/tournament"
    wanted = {"clockTime": 0.5, "clockIncrement": 1, "minutes": 1, "waitMinutes": 60, "rated": False}
    made = [client.session.post(url, **{way: wanted}).json() for way in ("json", "data", "params")]
    made.append(client.tournaments.create_arena(0.5, 1, 1, wait_minutes=60, rated=False, variant="standard"))
    for arena in made:
        assert (arena["clock"], arena["rated"], arena["house"]) == ({"limit": 30, "increment": 1}, False, True)
        assert (arena["berserkable"], arena["conditions"]) == (False, {"bots": False})
        assert 3500 < arena["secondsToStart"] <= 3600
    later = datetime.fromisoformat(made[0]["startsAt"]).replace(microsecond=345_000) + timedelta(seconds=12)
    planned = client.session.post(url, json={**wanted, "startDate": round(later.timestamp() * 1000)}).json()
    assert planned["startsAt"] == later.strftime("%Y-%m-%dT%H:%M:%S.345Z")
    listed = {arena["id"]: arena["startsAt"] for arena in client.session.get(url).json()["created"]}
    assert listed[planned["id"]] == round(later.timestamp() * 1000)
    assert {arena["id"] for arena in made} <= {arena["id"] for arena in client.tournaments.get()["created"]}


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"clockTime": None}, "clockTime is missing"),
        ({"clockTime": "nan"}, "0.25 to 180"),
        ({"clockIncrement": [1]}, "must be a number"),
        ({"minutes": 0}, "1 to 720"),
        ({"waitMinutes": "1e999"}, "waitMinutes"),
        ({"startDate": 5}, "in the past"),
        ({"rated": "perhaps"}, "true or false"),
        ({"name": "x" * 61}, "60 characters"),
        ({"timeoutRules": "fifa"}, "fide"),
        ({"variant": "atomic"}, "variant"),
        ({"conditions": {"minRating": {"rating": 1500}}}, "conditions.minRating.rating"),
    ],
)
def test_bad_arena_names_its_cause(shared_server, wrong, cause):
    body = {"clockTime": 3, "clockIncrement": 2, "minutes": 30, **wrong}
    reply = shared_server.client("Arbiter", organiser=True).session.post(
        f"{shared_server.url}/api/tournament", json=body
    )
    assert reply.status_code == 400
    assert cause in reply.json()["error"]


def test_only_the_organiser_makes_or_ends_an_arena_and_no_bot_enters_unasked(shared_server):
    _, arena = new_arena(shared_server, waitMinutes=60)
    player, bot = shared_server.client("Plain player").tournaments, shared_server.client("Robot", bot=True).tournaments
    for attempt in (
        lambda: player.create_arena(3, 2, 30),
        lambda: player.terminate_arena(arena),
        lambda: bot.join_arena(arena),
    ):
        with pytest.raises(ResponseError, match="403"):
            attempt()


@pytest.mark.parametrize(
    "path",
    ["/api/nothing", "/api/tournament/no", "/api/tournament/no/results", "/api/tournament/no/games", "/game/export/no"],
)
def test_what_is_missing_is_a_json_404(shared_server, path):
    reply = requests.get(shared_server.url + path)
    assert (reply.status_code, list(reply.json())) == (404, ["error"])
