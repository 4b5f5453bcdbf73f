import json
import logging
import re
import socket
import sys

import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import create_engine, text
from sqlalchemy.exc import DBAPIError

from flagfall.cli.logs import JsonLines, RedactingFormatter
from tests.support.api import new_arena, play
from tests.support.processes import run, start
from tests.support.server import Server, until
from tests.support.service import service


def test_a_json_log_has_each_request_and_nothing_that_it_carried(tmp_path):
    with service(tmp_path) as club:
        link = run("organiser-link", "--data", club.data).stdout.strip()
        token = run("token", "Zebedee", "--data", club.data).stdout.strip()
        visitor = club.visitor()
        assert visitor.get(link).ok
        session = visitor.cookies["flagfall"]
        with visitor.socket("/socket/page?note=SESAME") as page_socket:
            page_socket.recv(10)
        assert visitor.post("/sign-up", {"name": "Quentin", "password": "SESAME"}).ok
        assert visitor.get("/api/user/Zebedee?x=SESAME", headers={"authorization": f"Bearer {token}"}).ok
        assert visitor.get("/SESAME").status_code == 404
    assert club.log()[-1]["message"] == "Flagfall has stopped"
    requests_logged = [(line["method"], line["route"], line["status"]) for line in club.log() if "route" in line]
    assert requests_logged[0] == ("GET", "/organiser/enter", 303)
    assert requests_logged[-2:] == [("GET", "/api/user/{name}", 200), ("GET", "other", 404)]
    for secret in link.split("=")[1], token, session, "SESAME", "Quentin", "Zebedee":
        assert secret not in json.dumps(club.log())


@pytest.mark.parametrize("formatter", [RedactingFormatter, JsonLines])
@pytest.mark.parametrize(
    "quoted",
    [
        "nats://SESAME@host:4222",
        "postgresql://club:x@SESAME@host/club",
        "host=db password='a SESAME'",
        "GET /organiser/enter?code=SESAME",
        "Authorization: Bearer SESAME",
        "Cookie: flagfall=SESAME",
        "DETAIL:  Key (code)=(SESAME) already exists.",
        "the password 'my SESAME' is wrong",
    ],
)
def test_what_a_library_quotes_is_hidden(formatter, quoted):
    with pytest.raises(DBAPIError) as failure, create_engine("sqlite://").connect() as connection:
        connection.execute(text("INSERT INTO cards VALUES (:code)"), {"code": quoted[::-1]})
    error = (failure.type, failure.value, failure.tb)
    record = logging.LogRecord("library", logging.ERROR, "", 0, "Failed \udcff on %s", (quoted,), error)
    line = formatter(["postgresql://club:my%20SESAME@host/club"]).format(record)
    assert ("SESAME" in line, "EMASES" in line, "no such table: cards" in line) == (False, False, True)
    assert formatter is RedactingFormatter or json.loads(line)["level"] == "error"


@pytest.mark.skipif(sys.platform != "linux", reason="systemd")
def test_the_link_is_kept_out_of_the_journal(tmp_path, monkeypatch):
    (journal := tmp_path / "journal").touch()
    monkeypatch.setenv("JOURNAL_STREAM", f"{journal.stat().st_dev}:{journal.stat().st_ino}")
    process = start(["serve", "--data", tmp_path / "data", "--port", 0], journal, journal)
    try:
        until(lambda: "Ctrl+C" in journal.read_text())
    finally:
        process.kill()
    assert ("code=" in journal.read_text(), "organiser-link --data" in journal.read_text()) == (False, True)


def test_metrics_count_a_game_on_a_port_of_their_own_and_name_nobody(tmp_path):
    with Server(tmp_path, "--metrics", "0") as server:
        url = re.search(r"http://127.0.0.1:\d+/metrics", server.output)[0]
        _, arena = new_arena(server)
        white, black = server.client("Ottoline"), server.client("Zebedee")
        game = white.challenges.create("Zebedee", rated=False, clock_limit=180, clock_increment=2, color="white")["id"]
        black.challenges.accept(game)
        play(game, white, black, "e2e4 e7e5 g1f3")
        visitor = server.visitor()
        assert visitor.get("/metrics").status_code == 404
        assert visitor.post("/sign-up", "x" * 20_000).status_code == 413
        with visitor.socket(f"/socket/game/{game}"):
            until(lambda: "flagfall_loop_lag_seconds_count 0.0" not in requests.get(url).text)
            page = requests.get(url).text
    families = text_string_to_metric_families(page)
    value = {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}
    exact = {"healthy": 1, "games": 1, "moves_total": 3, "sockets": 1, "failed_commits_total": 0}
    assert {name: value[(f"flagfall_{name}",)] for name in exact} == exact
    for name in "arenas", "connections", "commit_seconds_count", "loop_lag_seconds_count":
        assert value[(f"flagfall_{name}",)] > 0
    assert value["flagfall_limits_met_total", "body_size"] == 1
    assert value["flagfall_requests_total", "POST", "/api/board/game/{game}/move/{uci}", "200"] == 3
    assert not [each for each in (game, arena, "Zebedee") if each in page]


def test_options_that_cannot_work_are_refused_in_a_line_before_anything_is_stored(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for options, cause in (
            (["--metrics", taken.getsockname()[1]], "Choose another with --metrics"),
            (["--metrics", "all"], "--metrics must be a port"),
            (["--tools-only", "--database", "postgresql://127.0.0.1/club"], "runs no club"),
        ):
            result = run("serve", "--data", tmp_path, "--port", 0, *options)
            assert (result.returncode, result.stderr.count("\n"), cause in result.stderr) == (1, 1, True)
    assert {file.name for file in tmp_path.iterdir()} <= {"server.lock"}
