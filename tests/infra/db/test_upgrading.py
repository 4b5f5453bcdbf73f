"""Opening data in another format: older data is backed up first, and other data is left alone."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from flagfall.cli.folder import opened_club
from flagfall.infra.db import opening
from flagfall.infra.db.folder import BACKUPS, FILE_NAME
from flagfall.rules.refusal import Refused
from tests.support.dumps import FIRST_RELEASE, add_a_format, beating, execute, files_in, load, rows_at


@pytest.fixture
def next_format(tmp_path_factory, monkeypatch):
    return add_a_format(tmp_path_factory.mktemp("next"), monkeypatch)


def refusal(folder, database=None):
    with pytest.raises(Refused) as refused, opened_club(folder, database):
        pass
    return str(refused.value)


@pytest.mark.both_databases
def test_upgrade_happens_only_whole_and_with_a_backup(tmp_path, empty_database, next_format, monkeypatch):
    club = load(tmp_path, FIRST_RELEASE, database=empty_database)
    before = rows_at(club)

    (tmp_path / BACKUPS).touch()
    assert "must be backed up first" in refusal(tmp_path, empty_database)
    (tmp_path / BACKUPS).unlink()

    def fail_at_the_end(connection, migrate=opening.migrate):
        migrate(connection)
        connection.exec_driver_sql("SELECT * FROM nowhere")

    with monkeypatch.context() as patch:
        patch.setattr(opening, "migrate", fail_at_the_end)
        assert "nowhere" in refusal(tmp_path, empty_database)
    assert (rows_at(club), files_in(tmp_path / BACKUPS)) == (before, {})

    for _ in range(2):
        with opened_club(tmp_path, empty_database):
            pass
    (backup,) = (tmp_path / BACKUPS).iterdir()
    assert rows_at(backup) == before
    assert rows_at(club)["alembic_version"] == [f"('{next_format}',)"]


def test_no_command_upgrades_the_data_under_an_older_server(tmp_path, next_format):
    before = rows_at(club := load(tmp_path, FIRST_RELEASE))
    holder = "import filelock, sys; lock = filelock.FileLock(sys.argv[1]); lock.acquire(); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", holder, tmp_path / "server.lock"], **pipes) as server:
        server.stdout.readline()
        assert "Stop every server first" in refusal(tmp_path)
        server.communicate(b"\n")
    assert rows_at(club) == before


def test_no_node_upgrades_the_data_under_an_older_one(tmp_path, postgres, monkeypatch):
    monkeypatch.setattr(opening, "FORMAT", "9999")
    with postgres.new_database() as database, beating(database, monkeypatch):
        assert "Stop every server first" in refusal(tmp_path, database)


@pytest.mark.both_databases
def test_newer_unreleased_and_foreign_data_is_refused_untouched(tmp_path, empty_database):
    club = load(tmp_path, FIRST_RELEASE, database=empty_database)
    for change, cause in [
        ("UPDATE alembic_version SET version_num = '9999'", "a newer Flagfall wrote it (format 9999)"),
        ("UPDATE alembic_version SET version_num = '0009'", "0009, is from before Flagfall's first release"),
        ("UPDATE alembic_version SET version_num = 'ae1027a6acf'", "not made by Flagfall"),
        ("DROP TABLE alembic_version", "not made by Flagfall"),
    ]:
        execute(club, change)
        before = rows_at(club), files_in(tmp_path)
        assert cause in refusal(tmp_path, empty_database)
        assert (rows_at(club), files_in(tmp_path)) == before


def test_newer_data_keeps_every_byte_whether_its_server_stopped_or_crashed(tmp_path):
    stopped, crashed = tmp_path / "stopped", tmp_path / "crashed"
    with closing(sqlite3.connect(load(stopped, FIRST_RELEASE))) as newer:
        newer.executescript("PRAGMA journal_mode=WAL; UPDATE alembic_version SET version_num = '9999'")
        shutil.copytree(stopped, crashed)
    before = files_in(tmp_path)
    assert before[crashed / f"{FILE_NAME}-wal"]
    assert "newer Flagfall" in refusal(stopped)
    assert "newer Flagfall" in refusal(crashed)
    assert files_in(tmp_path) == before
