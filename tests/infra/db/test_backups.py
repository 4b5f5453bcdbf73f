"""Backing up, restoring and moving, row by row. tests/cli/test_backups.py does it around real servers."""

import os
import shutil
import sqlite3
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest
from sqlalchemy import insert

from flagfall.cli.backups import backup, move, restore
from flagfall.cli.folder import changing, opened_club
from flagfall.infra.db import copying, files, settings, sqlite, tables
from flagfall.infra.db.folder import BACKUPS, FILE_NAME, MOVED
from flagfall.infra.db.schema import migrate
from flagfall.infra.db.transactions import writing_at_length
from flagfall.rules.refusal import Refused
from tests.support.dumps import FIRST_RELEASE, add_a_format, beating, engine_at, execute, files_in, load, rows_at

AWKWARD = (
    "UPDATE members SET real_name = 'Tab\t, line\n, \\N, \"%s\" and 🐴'",
    "UPDATE ratings SET value = 1234.5678901234567, rated_at = 9007199254740993",
    "INSERT INTO settings VALUES ('zero', '0'), ('nothing', 'null'), ('nul', '\"\\u0000\"')",
)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "club"


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    """A backup with rows in every table of the first release."""
    folder = tmp_path_factory.mktemp("good")
    load_upgraded(folder, *AWKWARD)
    backup(str(folder / "good.sqlite3"), folder)
    return folder / "good.sqlite3"


def load_upgraded(folder, *changes):
    club = load(folder, FIRST_RELEASE, *changes)
    with engine_at(club) as engine, writing_at_length(engine) as connection:
        migrate(connection)
    return club


def refusal(command, *arguments, **options):
    with pytest.raises(Refused) as refused:
        command(*arguments, **options)
    return str(refused.value)


@pytest.mark.both_databases
def test_restore_and_backup_keep_every_row_and_what_was_replaced_is_kept(good, folder, tmp_path, empty_database):
    club = load(folder, FIRST_RELEASE, database=empty_database)
    replaced, wanted = rows_at(club), rows_at(good)
    assert [name for name, rows in replaced.items() if not rows] == ["leases", "nodes"]
    restore(good, folder, empty_database)
    (kept,) = (folder / BACKUPS).iterdir()
    backup(str(tmp_path / "again"), folder, empty_database)
    assert rows_at(club) == rows_at(tmp_path / "again") == wanted
    assert rows_at(kept) == replaced
    assert os.name == "nt" or {path.stat().st_mode & 0o777 for path in (kept, tmp_path / "again")} == {0o600}


@pytest.mark.both_databases
def test_older_backup_is_upgraded_as_it_is_restored_and_stays_as_it_was(folder, tmp_path, empty_database, monkeypatch):
    add_a_format(tmp_path, monkeypatch)
    old = load(tmp_path / "old", FIRST_RELEASE)
    before = files_in(old.parent)
    restore(old.parent, folder, empty_database)
    assert files_in(old.parent) == before
    with opened_club(folder, empty_database), opened_club(old.parent):
        restored, upgraded = rows_at(empty_database or folder / FILE_NAME), rows_at(old)
    assert [restored[name] for name in ("games", "moves")] == [upgraded[name] for name in ("games", "moves")]
    assert not (folder / BACKUPS).exists()


def test_backup_of_postgresql_is_of_one_moment_and_leaves_out_the_nodes(postgres, tmp_path, monkeypatch):
    with postgres.new_database() as database, beating(database, monkeypatch):

        def write_meanwhile(source, target, table, copy=copying._copy):
            execute(database, f"INSERT INTO settings VALUES ('during {table.name}', '1')")
            copy(source, target, table)

        monkeypatch.setattr(copying, "_copy", write_meanwhile)
        backup(str(tmp_path / "backup"), tmp_path, database)
        assert all(rows_at(database)[name] for name in ("nodes", "settings"))
    assert [rows_at(tmp_path / "backup")[name] for name in ("nodes", "settings")] == [[], []]


def test_backup_overwrites_only_when_told_to_and_never_the_club(folder, tmp_path):
    club, file = load(folder, FIRST_RELEASE), tmp_path / "last night's #1 100%.db"
    file.write_text("Precious")
    before = files_in(tmp_path)
    assert "--overwrite" in refusal(backup, str(file), folder)
    assert "in use" in refusal(backup, str(club), folder, overwrite=True)
    assert "no folder" in refusal(backup, f"{tmp_path}/unplugged/", folder)
    assert "No club" in refusal(backup, None, tmp_path / "typo")
    assert (files_in(tmp_path), (tmp_path / "typo").exists()) == (before, False)

    for to in str(file), None, None:
        backup(to, folder, overwrite=True)
    assert [rows_at(path) for path in (file, *(folder / BACKUPS).iterdir())] == [rows_at(club)] * 3


def test_backup_that_fails_leaves_the_last_one_and_no_litter(folder, tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    load(folder, FIRST_RELEASE)
    (tmp_path / "backup").write_text("The last one")
    before = files_in(tmp_path)
    monkeypatch.setattr(os, "fsync", disk_full)
    assert "No space left" in refusal(backup, str(tmp_path / "backup"), folder, overwrite=True)
    assert files_in(tmp_path) == before


def bad_files(good, bad):
    """Writes each to `bad` in turn, and yields what its refusal must say."""
    whole = good.read_bytes()
    for content, cause in [
        (b"", "it is empty"),
        (b'[Event "A game"]\n\n1. e4 e5 *\n' * 9, "not a club's data"),
        (whole[:40], "damaged"),
        (whole[: len(whole) // 2], "cut short"),
        (whole.replace(b"Sleepy Snail", b"Sleepy Snake"), "damaged"),
    ]:
        bad.write_bytes(content)
        yield cause
    for change, cause in [
        ("UPDATE alembic_version SET version_num = '9999'", "newer Flagfall"),
        ("DROP TABLE alembic_version", "not made by Flagfall"),
        ("DROP TABLE cups", "no such table: cups"),
        ("DELETE FROM games", "missing games"),
    ]:
        bad.write_bytes(whole)
        for statement in ("PRAGMA application_id = 0", "PRAGMA user_version = 0", "PRAGMA journal_mode = WAL", change):
            execute(bad, statement)
        yield cause
    bad.write_bytes(whole)
    execute(bad, "UPDATE ratings SET value = 3000")
    yield "changed since it was made"
    bad.write_bytes(good.with_name(FILE_NAME).read_bytes()[:-1])
    yield "cut short"
    bad.unlink()
    yield "no such file"


@pytest.mark.both_databases
def test_bad_file_is_refused_and_nothing_is_touched(good, folder, tmp_path, empty_database):
    club = load(folder, FIRST_RELEASE, database=empty_database)
    rows = rows_at(club)
    for cause in bad_files(good, tmp_path / "bad"):
        before = files_in(tmp_path)
        assert cause in refusal(restore, tmp_path / "bad", folder, empty_database)
        assert files_in(tmp_path) == before
    assert rows_at(club) == rows

    execute(club, "UPDATE alembic_version SET version_num = '9999'")
    before = rows_at(club), files_in(tmp_path)
    assert "newer Flagfall" in refusal(restore, good, folder, empty_database)
    assert (rows_at(club), files_in(tmp_path)) == before


def test_no_flipped_bit_in_a_backup_goes_unnoticed(good, folder, tmp_path):
    rng = Random(9)
    for place in rng.sample(range(100, good.stat().st_size), 40):
        content = bytearray(good.read_bytes())
        content[place] ^= 1 << rng.randrange(8)
        (tmp_path / "bad").write_bytes(content)
        assert "damaged" in refusal(restore, tmp_path / "bad", folder)


@pytest.mark.parametrize("name", ["monday.sqlite3", FILE_NAME])
@pytest.mark.parametrize("log", [None, b"", b"stale" * 99], ids=["alone", "empty log", "stale log"])
def test_garbled_backup_is_refused_whatever_its_header_says_and_whatever_lies_beside_it(
    good, folder, tmp_path, name, log
):
    file, whole = tmp_path / name, good.read_bytes()
    if log is not None:
        sqlite.log_of(file).write_bytes(log)
    damages = [{}, {24: b"\7"}, {60: bytes(4)}, {68: bytes(4)}, {69: b"?"}, {60: b"?" * 12}]
    if name != FILE_NAME:
        damages += [{60: bytes(12)}, {18: b"\2\2"}]
    for damage in damages:
        content = bytearray(whole.replace(b"Sleepy Snail", b"Sleepy Snake"))
        for place, wrong in damage.items():
            content[place : place + len(wrong)] = wrong
        file.write_bytes(content)
        assert "damaged" in refusal(restore, file, folder)
    file.write_bytes(whole)
    restore(file, folder)
    assert rows_at(folder / FILE_NAME) == rows_at(good)


@pytest.mark.both_databases
def test_backup_replaces_one_of_the_same_club_and_never_one_of_another(good, folder, tmp_path, database):
    file = shutil.copy(good, tmp_path / "monday.sqlite3")
    with opened_club(folder, database):
        assert "another club" in refusal(backup, str(file), folder, database, overwrite=True)
    assert file.read_bytes() == good.read_bytes()
    restore(file, folder, database)
    execute(database or folder / FILE_NAME, "INSERT INTO settings VALUES ('later', '1')")
    backup(str(file), folder, database, overwrite=True)
    assert "('later', 1)" in rows_at(file)["settings"]


def test_backup_on_macos_asks_the_drive_to_flush_the_file_and_its_folder(tmp_path, monkeypatch):
    fcntl, asked = pytest.importorskip("fcntl"), []
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda handle, command: asked.append((os.fstat(handle).st_ino, command)))
    load(tmp_path, FIRST_RELEASE)
    backup(str(tmp_path / "backup"), tmp_path)
    assert asked[:2] == [((tmp_path / "backup").stat().st_ino, 51), (tmp_path.stat().st_ino, 51)]


@pytest.mark.parametrize("start", [0, 20_000])
def test_damaged_club_cannot_be_backed_up_and_a_restore_sets_it_aside(good, folder, start):
    club = load(folder, FIRST_RELEASE)
    with club.open("r+b") as file:
        file.seek(start)
        file.write(b"\xff" * 50_000)
    wreck = club.read_bytes()
    assert "damaged" in refusal(backup, None, folder)
    restore(good, folder)
    assert list(files_in(folder / BACKUPS).values()) == [wreck]
    assert rows_at(club) == rows_at(good)


def test_copy_of_a_crashed_clubs_folder_is_restored_with_what_was_only_in_its_log(folder, tmp_path):
    with closing(sqlite3.connect(load(folder, FIRST_RELEASE))) as server:
        server.executescript("PRAGMA journal_mode=WAL; INSERT INTO settings VALUES ('latest', '1')")
        shutil.copytree(folder, tmp_path / "copy")
    restore(tmp_path / "copy", tmp_path / "new")
    assert "('latest', 1)" in rows_at(tmp_path / "new" / FILE_NAME)["settings"]


def test_restore_waits_for_no_killed_node_but_refuses_a_live_one(good, folder, postgres, monkeypatch):
    with postgres.new_database() as database:
        with beating(database, monkeypatch):
            assert "Stop it first" in refusal(restore, good, folder, database)
        restore(good, folder, database)
        assert rows_at(database) == rows_at(good)


def test_move_takes_every_row_and_nobody_goes_on_with_the_old_copy(folder, postgres):
    before = rows_at(load_upgraded(folder, *AWKWARD))
    with postgres.new_database(empty=True) as database:
        assert "flagfall move" in refusal(opened_club(folder, database).__enter__)
        move(folder, database)
        (kept,) = (folder / BACKUPS).iterdir()
        assert rows_at(database) == rows_at(kept) == before
        with opened_club(folder, database) as engine, changing(engine) as connection:
            game = dict(connection.execute(tables.games.select()).mappings().first(), id="new")
            del game["number"]
            assert connection.execute(insert(tables.games), game).inserted_primary_key == (len(before["games"]) + 1,)
        assert "moved to PostgreSQL" in refusal(opened_club(folder).__enter__)
        assert "moved to PostgreSQL" in refusal(backup, None, folder)
        assert "moved to PostgreSQL" in refusal(restore, kept, folder)
        assert "moved already" in refusal(move, folder, database)
    with postgres.new_database(empty=True) as wiped:
        assert "is empty. Check the address" in refusal(opened_club(folder, wiped).__enter__)

    (folder / MOVED).unlink()
    restore(kept, folder)
    assert rows_at(folder / FILE_NAME) == before


def test_move_that_cannot_be_whole_changes_nothing(folder, postgres, monkeypatch):
    load(folder, FIRST_RELEASE, "UPDATE moves SET allowance_ms = 1 << 40")
    before = files_in(folder)
    with postgres.new_database() as taken, postgres.new_database(empty=True) as database:
        assert "already" in refusal(move, folder, taken)
        assert "moves: value" in refusal(move, folder, database)

        def alter_a_name(connection, table, rows, write=copying._write):
            write(connection, table, [tuple("Snake" if v == "Sleepy Snail" else v for v in row) for row in rows])

        monkeypatch.setattr(copying, "_write", alter_a_name)
        assert "players was changed" in refusal(move, folder, database)
        assert (rows_at(database), files_in(folder)) == ({}, before)
    with opened_club(folder) as engine, changing(engine) as connection:
        assert settings.get(connection, settings.HEARTBEAT)
