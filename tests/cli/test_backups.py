"""`backup`, `restore` and `move` around real servers, and `--database` on every command."""

import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from random import Random

import chess
import pytest

from flagfall.cli.folder import changing, opened_club
from flagfall.infra.db import postgres as store_postgres
from flagfall.infra.db import settings
from flagfall.infra.db.folder import FILE_NAME, MOVED
from flagfall.rules.refusal import Refused
from flagfall.rules.timing.units import HOUR
from tests.support.api import play
from tests.support.dumps import execute
from tests.support.processes import run

SECRET = "s3cret"
PUZZLE = "a1,6k1/p4ppp/8/8/8/8/8/1R4K1 b - - 0 1,a7a6 b1b8,900,80,90,100,mateIn1,,\n"


def game_under_way(server):
    white, black = server.client("Ann"), server.client("Ben")
    game = white.challenges.create("ben", rated=True, clock_limit=180, clock_increment=2, color="white")["id"]
    black.challenges.accept(game)
    play(game, white, black, "e2e4 e7e5")
    return game, white, black


def state_of(client, game):
    return next(client.board.stream_game_state(game))["state"]


def assert_refused(result, cause):
    assert (result.returncode != 0, result.stdout, len(result.stderr.splitlines())) == (True, "", 1), result
    assert cause in result.stderr


@pytest.mark.both_databases
def test_backup_during_play_comes_back_with_its_moves_and_no_clock_charged(server, tmp_path):
    where = ["--data", server.data, *(["--database", server.database] if server.database else [])]
    (game, *sides), moves, rng = game_under_way(server), ["e2e4", "e7e5"], Random(3)
    board = chess.Board()
    for uci in moves:
        board.push_uci(uci)
    with ThreadPoolExecutor(1) as pool:
        backing_up = pool.submit(run, "backup", tmp_path / "backup", *where)
        for side in cycle(sides):
            if backing_up.done() or len(moves) == 40:
                break
            moves.append(rng.choice(list(board.legal_moves)).uci())
            board.push_uci(moves[-1])
            side.board.make_move(game, moves[-1])
    assert "1 game and" in backing_up.result().stdout
    assert_refused(run("restore", tmp_path / "backup", *where), "Stop it first")
    sides[0].board.resign_game(game)
    server.stop()

    assert "What was there before" in run("restore", tmp_path / "backup", *where).stdout
    # Rather than wait, make everything in the backup an hour older.
    age(server, HOUR)
    server.start()
    state = state_of(sides[0], game)
    restored = state["moves"].split()
    assert (state["status"], restored) == ("started", moves[: max(2, len(restored))])
    assert min(state["wtime"], state["btime"]) > 150_000
    sides[len(restored) % 2].board.resign_game(game)


def age(server, ms):
    for change in (
        f"moves SET played_at = played_at - {ms}",
        f"games SET created_at = created_at - {ms}, turn_running_from = turn_running_from - {ms}",
    ):
        execute(server.database or server.data / FILE_NAME, f"UPDATE {change}")
    with opened_club(server.data, server.database) as engine, changing(engine) as connection:
        settings.put(connection, settings.HEARTBEAT, (settings.get(connection, settings.HEARTBEAT) or 0) - ms)


def test_moved_club_plays_on_and_every_command_follows_it(server, postgres, tmp_path, monkeypatch):
    game, white, black = game_under_way(server)
    with postgres.new_database(empty=True) as database:
        monkeypatch.setenv("FLAGFALL_DATABASE", address := database.replace("@", f":{SECRET}@"))
        assert_refused(run("move", "--data", server.data), "Stop it first")
        server.stop()
        moved = run("move", "--data", server.data)
        assert "1 game and 2 moves" in moved.stdout
        server.start()
        play(game, white, black, "g1f3 b8c6")
        assert state_of(white, game)["moves"] == "e2e4 e7e5 g1f3 b8c6"

        visitor = server.visitor()
        token = run("token", "Ann", "--data", server.data).stdout.strip()
        assert visitor.get("/api/account/playing", headers={"Authorization": f"Bearer {token}"}).json()["nowPlaying"]
        assert visitor.get(run("organiser-link", "--data", server.data).stdout.strip()).ok
        assert run("sign-in-code", "Ann", "--data", server.data).returncode == 0
        (tmp_path / "puzzles.csv").write_text(PUZZLE)
        assert "added: 1" in run("puzzles", tmp_path / "puzzles.csv", "--data", server.data).stdout
        server.stop()

    written = moved.stdout + server.output + server.errors + (server.data / MOVED).read_text()
    assert SECRET in address and SECRET not in written
    monkeypatch.delenv("FLAGFALL_DATABASE")
    assert_refused(run("serve", "--data", server.data, "--port", 0), "moved to PostgreSQL")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("token Ann --database postgresql://club:s3cret@HOST/missing", "does not exist"),
        ("backup --database postgresql://club@HOST/missing?password=s3cret", "does not exist"),
        ("backup --database postgresql://club:a@s3cret@HOST/missing", "%40"),
        ("backup --database postgresql://club:s3cret/missing", "takes an address"),
        ("backup --database mysql://club:s3cret@HOST/missing", "takes an address"),
        ("move postgresql://club:s3cret@HOST/missing", "unexpected extra argument"),
        ("restore postgresql://club:s3cret@HOST/missing", "no such file"),
        ("token Ann --data postgresql://club:s3cret@HOST/missing", "--database"),
    ],
)
def test_mistake_in_an_address_is_named_without_its_password(postgres, tmp_path, arguments, cause):
    command, *rest = arguments.replace("HOST", f"127.0.0.1:{postgres.port}").split()
    assert_refused(result := run(command, "--data", tmp_path, *rest), cause)
    assert SECRET not in result.stderr


def test_without_the_extra_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(Refused, match=r"pip install .*\[cluster\]"):
        store_postgres.engine_for("postgresql://club@127.0.0.1/club")
