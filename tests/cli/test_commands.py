import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import requests
from requests.exceptions import ChunkedEncodingError

from tests.support.processes import run


def assert_plain_error(result, cause):
    assert result.returncode != 0
    assert result.stdout == ""
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_port_in_use(shared_server, tmp_path):
    assert_plain_error(run("serve", "--data", tmp_path, "--port", shared_server.port), "is in use")


def test_second_server_on_the_same_folder(shared_server):
    assert_plain_error(run("serve", "--data", shared_server.data, "--port", 0), "already using")
    assert requests.get(shared_server.link).ok


@pytest.mark.parametrize("inside", ["", "club"])
def test_folder_that_cannot_be_written(tmp_path, inside):
    (tmp_path / "file").touch()
    assert_plain_error(run("serve", "--data", tmp_path / "file" / inside, "--port", 0), "Cannot write to")


def test_file_that_is_no_database_is_left_alone(tmp_path):
    database = tmp_path / "flagfall.sqlite3"
    database.write_text("Not a database. " * 20)
    assert_plain_error(run("serve", "--data", tmp_path, "--port", 0), "not a database")
    assert database.read_text() == "Not a database. " * 20


def test_data_from_a_newer_version_is_refused(tmp_path):
    run("token", "Early", "--data", tmp_path)
    with closing(sqlite3.connect(tmp_path / "flagfall.sqlite3")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    assert_plain_error(run("serve", "--data", tmp_path, "--port", 0), "newer Flagfall")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["serve", "--port", "seventy"], "--port"),
        (["token"], "NAME"),
        (["token", "<b>"], "'<'"),
        (["token", "Sleepy Snail"], "house player"),
        (["token", "Organiser", "--bot"], "is a person"),
        (["organiser-link"], "No club has run"),
        (["sign-in-code", "Nobody"], "No person"),
    ],
)
def test_bad_arguments(tmp_path, arguments, cause):
    assert_plain_error(run(*arguments, "--data", tmp_path), cause)


def test_token_prints_only_a_token_that_the_running_server_accepts(shared_server):
    tokens = [run("token", name, "--data", shared_server.data).stdout for name in ("Twice", "twice")]
    for token in tokens:
        reply = requests.get(f"{shared_server.url}/api/account", headers={"Authorization": f"Bearer {token[:-1]}"})
        assert reply.json()["username"] == "Twice"
    assert tokens[0] != tokens[1]


def test_stops_cleanly_with_a_stream_open(server):
    with server.client("Listener").session.get(f"{server.url}/api/stream/event", stream=True) as stream:
        assert server.stop() == 0
        with pytest.raises(ChunkedEncodingError):
            list(stream.iter_lines())
    assert server.errors == ""


def test_importing_the_package_loads_no_web_or_database_code():
    check = "import sys, flagfall; print({'fastapi', 'sqlalchemy', 'uvicorn'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout == "set()\n"
