"""A data folder is private, and a lost or damaged database in it is never taken for a new club."""

import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from flagfall.cli.backups import backup, restore
from flagfall.cli.folder import only_server, opened_club
from flagfall.infra.db.file_watch import FileWatch
from flagfall.infra.db.folder import BACKUPS, CLUB_NOTE, FILE_NAME
from flagfall.infra.db.sqlite import log_of
from flagfall.infra.db.transactions import reading
from flagfall.rules.refusal import Refused, Unavailable
from tests.support.dumps import FIRST_RELEASE, files_in, load, rows_at

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has other kinds of rights.")


@pytest.fixture
def folder(tmp_path, new_club):
    return shutil.copytree(new_club, tmp_path / "club")


@pytest.fixture
def lax_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def refusal_to_serve(folder):
    with pytest.raises(Refused) as refused, opened_club(folder, to_serve=True):
        pass
    return str(refused.value)


def open_to_others(folder):
    return [path.name for path in folder.rglob("*") if path.stat().st_mode & 0o077]


def zero_first_page(file, table):
    with closing(sqlite3.connect(file)) as club:
        ((page,),) = club.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    with file.open("r+b") as club:
        club.seek((page - 1) * 4096)
        club.write(bytes(4096))


@posix
def test_all_that_is_written_in_an_existing_folder_is_private_and_the_rest_is_left(tmp_path, lax_umask):
    tmp_path.chmod(0o755)
    (tmp_path / "mine.txt").touch()
    with only_server(tmp_path), opened_club(tmp_path, to_serve=True):
        assert log_of(tmp_path / FILE_NAME).exists()
        assert open_to_others(tmp_path) == ["mine.txt"]
    backup(None, tmp_path)
    restore(next((tmp_path / BACKUPS).iterdir()), tmp_path)
    assert (open_to_others(tmp_path), tmp_path.stat().st_mode & 0o777) == (["mine.txt"], 0o755)


@posix
@pytest.mark.parametrize("command", [lambda folder: opened_club(folder).__enter__(), lambda f: backup(None, f)])
def test_files_that_an_earlier_release_left_open_are_made_private(tmp_path, lax_umask, command):
    old, crashed = tmp_path / "old", tmp_path / "crashed"
    with closing(sqlite3.connect(load(old, FIRST_RELEASE))) as server:
        server.executescript("PRAGMA journal_mode=WAL; INSERT INTO settings VALUES ('latest', '1')")
        (old / BACKUPS).mkdir()
        (old / BACKUPS / "damaged-1.sqlite3").touch()
        (old / "server.lock").touch()
        shutil.copytree(old, crashed)
    assert len(open_to_others(crashed)) == 6
    command(crashed)
    assert open_to_others(crashed) == []


@pytest.mark.parametrize(
    "lose", [lambda file: file.write_bytes(b""), lambda file: file.unlink()], ids=["empty", "gone"]
)
def test_folder_without_its_database_names_the_newest_backup_and_harms_none(folder, tmp_path, lose):
    monday = tmp_path / "monday.sqlite3"
    backup(None, folder)
    os.utime(next((folder / BACKUPS).iterdir()), (0, 0))
    backup(str(monday), folder)
    lose(folder / FILE_NAME)
    before = files_in(tmp_path)
    assert f"flagfall restore {monday} --data {folder}" in refusal_to_serve(folder)
    with pytest.raises(Refused, match="missing or empty"):
        backup(str(monday), folder, overwrite=True)
    assert files_in(tmp_path) == before
    restore(monday, folder)
    with opened_club(folder, to_serve=True):
        assert rows_at(folder / FILE_NAME) == rows_at(monday)


@pytest.mark.parametrize(
    "left", [{FILE_NAME: b""}, {FILE_NAME: b"", f"{FILE_NAME}-wal": b"moves"}, {f"{FILE_NAME}-wal": b"moves"}]
)
def test_remains_of_a_club_from_before_the_note_are_refused_and_kept(tmp_path, left):
    for name, content in left.items():
        (tmp_path / name).write_bytes(content)
    assert "No backup is known" in refusal_to_serve(tmp_path)
    assert {path.name: content for path, content in files_in(tmp_path).items()} == left


def test_backups_alone_show_that_a_folder_has_held_a_club(folder):
    backup(None, folder)
    (kept,) = (folder / BACKUPS).iterdir()
    for name in (FILE_NAME, CLUB_NOTE):
        (folder / name).unlink()
    assert f"flagfall restore {kept}" in refusal_to_serve(folder)


def test_commands_that_start_together_in_a_new_folder_found_one_club(tmp_path):
    def founder(_):
        with opened_club(tmp_path) as engine, reading(engine) as connection:
            return connection.exec_driver_sql("SELECT created_at FROM players WHERE id = 'organiser'").scalar_one()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(founder, range(4)))) == 1


@pytest.mark.parametrize("table", ["moves", "members", "ix_games_white", "settings"])
def test_server_does_not_start_on_a_zeroed_page(folder, table):
    backup(None, folder)
    zero_first_page(folder / FILE_NAME, table)
    before, said = files_in(folder), refusal_to_serve(folder)
    assert ("damaged" in said, f"flagfall restore {folder / BACKUPS}" in said, files_in(folder)) == (True, True, before)


def test_damage_that_is_met_while_serving_stops_all_writing_and_is_logged(folder, caplog):
    zero_first_page(folder / FILE_NAME, "moves")
    with opened_club(folder) as engine, closing(FileWatch(engine)) as watch:
        watch.fence()
        with pytest.raises(Unavailable, match="damaged"), reading(engine) as connection:
            connection.exec_driver_sql("SELECT * FROM moves")
        with pytest.raises(Unavailable, match="damaged"):
            watch.fence()
    assert "flagfall restore" in caplog.text


def test_backup_put_in_place_by_hand_is_checked_and_never_mixed_with_an_old_log(folder, tmp_path):
    backup(str(tmp_path / "backup"), folder)
    whole, file = (tmp_path / "backup").read_bytes(), folder / FILE_NAME
    file.write_bytes(whole.replace(b"Sleepy Snail", b"Sleepy Snake"))
    assert "checksum" in refusal_to_serve(folder)
    file.write_bytes(whole)
    log_of(file).write_bytes(b"what a crash left")
    assert "belongs to another database" in refusal_to_serve(folder)
    log_of(file).unlink()
    for _ in range(2):
        with opened_club(folder, to_serve=True):
            assert rows_at(file) == rows_at(tmp_path / "backup")


def test_draft_that_a_killed_command_left_is_removed_after_a_day(folder):
    old, fresh = folder / "flagfall-abcd1234.partial", folder / "flagfall-efgh5678.partial"
    for draft in (old, fresh):
        draft.touch()
    os.utime(old, (0, 0))
    with opened_club(folder, to_serve=True):
        assert list(folder.glob("*.partial")) == [fresh]
