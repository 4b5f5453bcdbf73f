"""`kill -9` on a real server in a busy arena."""

import io
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from random import Random

import chess
import chess.pgn
import psutil
from berserk.exceptions import ApiError, ResponseError

from tests.support.api import entrant, new_arena, paired, play
from tests.support.games import SCHOLARS_MATE
from tests.support.server import until

KILLS = 5


def keep_playing(client, server, stop, moves, resignations, seed):
    """Plays quick random games, and writes down whatever the server acknowledged."""
    rng = Random(seed)
    while not stop.wait(0.01):
        try:
            for game in client.games.get_ongoing():
                board = chess.Board(game["fen"])
                if game["isMyTurn"] and board.ply() > 10 and rng.random() < 0.1:
                    client.board.resign_game(game["gameId"])
                    resignations[game["gameId"]] = game["color"]
                elif game["isMyTurn"]:
                    uci = rng.choice(list(board.legal_moves)).uci()
                    client.board.make_move(game["gameId"], uci)
                    moves[game["gameId"]][board.ply()] = uci
        except ResponseError as refusal:
            assert refusal.status_code == 400
        except (ApiError, OSError):
            continue


def test_no_acknowledged_move_result_or_rating_is_lost(server):
    waits = {"rest_ms": 1, "first_move_ms": 60, "house_ms": 45, "rematch_ms": 0, "third_meeting_ms": 0}
    server.organiser().post("/organiser/settings", {"time_zone": "UTC", "tc": "5+3", "length": 30, **waits})
    organiser, arena = new_arena(server)
    clients = [entrant(server, arena) for _ in range(6)]
    moves, resignations, stop, rng = defaultdict(dict), {}, threading.Event(), Random(1)
    with ThreadPoolExecutor(len(clients)) as pool:
        players = [pool.submit(keep_playing, c, server, stop, moves, resignations, n) for n, c in enumerate(clients)]
        try:
            for _ in range(KILLS):
                target = len(resignations) + 1
                until(lambda target=target: len(resignations) >= target, 60)
                time.sleep(rng.random() * 0.2)
                server.kill()
                server.start()
                for client in clients:
                    client.presence = client.session.get(f"{server.url}/api/stream/event", stream=True)
            organiser.tournaments.terminate_arena(arena)
            until(lambda: organiser.tournaments.get_tournament(arena)["isFinished"], 60)
        finally:
            stop.set()
    assert [player.result() for player in players] == [None] * len(clients)

    texts = reversed(list(organiser.tournaments.export_arena_games(arena, as_pgn=True)))
    games = {game.headers["GameId"]: game for game in (chess.pgn.read_game(io.StringIO(text)) for text in texts)}
    for id, acknowledged in moves.items():
        assert acknowledged.items() <= dict(enumerate(move.uci() for move in games[id].mainline_moves())).items()
    for id, loser in resignations.items():
        assert games[id].headers["Result"] == {"white": "0-1", "black": "1-0"}[loser]
    ratings, points, run = defaultdict(lambda: 1000), Counter(), Counter()
    for game in games.values():
        for side, win in (("White", "1-0"), ("Black", "0-1")):
            name, won = game.headers[side], game.headers["Result"] == win
            assert int(game.headers[f"{side}Elo"]) == ratings[name]
            ratings[name] += int(game.headers[f"{side}RatingDiff"])
            points[name] += won * (4 if run[name] >= 2 else 2)
            run[name] = run[name] + 1 if won else 0
    table = {row["username"]: (row["score"], row["rating"]) for row in organiser.tournaments.stream_results(arena)}
    assert table == {client.name: (points[client.name], ratings[client.name]) for client in clients}


def test_clocks_standings_and_fire_are_the_same_after_a_kill(server):
    organiser, arena = new_arena(server)
    champion, other = entrant(server, arena), entrant(server, arena)
    for _ in range(2):
        other.board.resign_game(paired(champion, other)[0])
    game, white, black = paired(champion, other)
    play(game, white, black, SCHOLARS_MATE[:19])
    table = list(organiser.tournaments.stream_results(arena, sheet=True))
    before = next(white.board.stream_game_state(game))["state"]
    server.kill()
    time.sleep(2)
    server.start()
    after = next(white.board.stream_game_state(game))["state"]
    assert (after["moves"], after["btime"]) == (before["moves"], before["btime"])
    assert after["wtime"] > before["wtime"] - 2000
    assert list(organiser.tournaments.stream_results(arena, sheet=True)) == table
    assert table[0]["sheet"] == {"scores": "22", "fire": True}
    other.board.resign_game(game)
    assert next(organiser.tournaments.stream_results(arena))["score"] == 8


def test_workers_go_with_the_server_and_the_house_plays_on_after_the_restart(server):
    _, arena = new_arena(server, house=True)
    client = entrant(server, arena)

    def move(white, black):
        game = until(lambda: [game for game in client.games.get_ongoing() if game["isMyTurn"]])[0]
        client.board.make_move(game["gameId"], white if game["color"] == "white" else black)

    move("a2a3", "a7a6")
    move("b2b3", "b7b6")
    workers = psutil.Process(server.process.pid).children()
    server.kill()
    assert workers
    until(lambda: all(gone(worker) for worker in workers))
    server.start()
    assert until(lambda: [game for game in client.games.get_ongoing() if game["isMyTurn"]])[0]["hasMoved"]


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
