"""An erased name is gone from every file while the server still runs, and only the server checkpoints."""

import asyncio
import shutil
from random import Random

import pytest

from flagfall.cli.backups import restore
from flagfall.cli.folder import changing, opened_club
from flagfall.club.accounts import queries as account_queries
from flagfall.club.accounts.enrolment import enrol
from flagfall.club.groups import queries as group_queries
from flagfall.club.privacy import personal_data_queries
from flagfall.infra.db import checkpoints, settings, sqlite, tables
from flagfall.infra.db.folder import BACKUPS, FILE_NAME
from flagfall.infra.db.store import Store
from flagfall.infra.db.transactions import reading
from tests.support.dumps import FIRST_RELEASE, add_a_format, files_in, load, rows_at
from tests.support.in_process_club import eventually

pytestmark = pytest.mark.anyio

CLASS, PUPIL, NAME = "YhCTtvNS", "8029b7f16976d130", "Zoë Müller"


@pytest.fixture
def folder(tmp_path, tmp_path_factory, monkeypatch):
    """A club that the first release stored, on a SQLite that does not zero what it deletes unless it is asked to."""
    add_a_format(tmp_path_factory.mktemp("next"), monkeypatch)
    load(
        tmp_path,
        FIRST_RELEASE,
        "PRAGMA secure_delete=OFF",
        "INSERT INTO settings VALUES ('old', json_quote(hex(zeroblob(99999)) || 'Erased Long Ago'))",
        "DELETE FROM settings WHERE name = 'old'",
    )
    assert holding(tmp_path, "Erased Long Ago")
    return tmp_path


@pytest.fixture
def engine(folder):
    with opened_club(folder, to_serve=True) as engine:
        yield engine


@pytest.fixture
async def store(engine):
    store = Store(engine)
    yield store
    await store.close()


def holding(folder, text):
    return [path.name for path, content in files_in(folder).items() if text.encode() in content]


async def gone(folder, text):
    async def is_gone():
        try:
            return not await asyncio.to_thread(holding, folder, text)
        except FileNotFoundError:
            return False  # A backup's draft has just been put in place.

    await eventually(is_gone)


def test_upgrade_clears_what_an_earlier_release_left_in_free_space(engine, folder):
    assert holding(folder, "Erased Long Ago") == []


@pytest.mark.parametrize(
    "erase",
    [
        lambda db: group_queries.change_member(db, CLASS, PUPIL, real_name="Zoe"),
        lambda db: group_queries.change_member(db, CLASS, PUPIL, real_name=None, card_code=None),
        lambda db: group_queries.remove_member(db, CLASS, PUPIL),
        lambda db: personal_data_queries.erase(db, PUPIL, 0),
    ],
    ids=["renamed", "class closed", "removed", "account deleted"],
)
async def test_real_name_leaves_the_database_at_once_and_the_backup_of_the_upgrade_soon(store, folder, erase):
    (kept,) = (folder / BACKUPS).iterdir()
    before = rows_at(kept) | {"members": None}
    assert kept.name in holding(folder, NAME)
    await store.write(erase)
    for file in (folder / FILE_NAME, sqlite.log_of(folder / FILE_NAME)):
        assert NAME.encode() not in file.read_bytes()
    await gone(folder, NAME)
    assert rows_at(kept) | {"members": None} == before
    restore(kept, folder / "restored")


async def test_real_name_typed_as_a_players_name_is_gone_once_that_is_changed(store, folder):
    player = await store.write(enrol, "Amelia Watkins", "new", 0)
    await store.write(account_queries.set_name, player.id, "Knight", "knight")
    assert holding(folder, "Amelia Watkins") == []


async def test_no_copy_of_a_name_stays_in_a_page_that_its_row_has_moved_through(store, folder):
    rng, names = Random(1), {}

    def fill(connection):
        for n in range(400):
            pupil = enrol(connection, f"Pupil {n}", "new", 0).id
            group_queries.add_member(connection, CLASS, pupil, real_name="Short")
            names[pupil] = f"Surname{n}x{'y' * rng.randrange(60)}"
        for pupil in rng.sample(list(names), len(names)):
            group_queries.change_member(connection, CLASS, pupil, real_name=names[pupil])

    await store.write(fill)
    leavers = rng.sample(list(names), 330)
    await store.write(lambda db: [group_queries.remove_member(db, CLASS, pupil) for pupil in leavers])
    content = (folder / FILE_NAME).read_bytes()
    assert {pupil for pupil, name in names.items() if name.encode() in content} == names.keys() - leavers


def test_no_table_refers_to_the_members_since_an_erasure_rewrites_them():
    keys = (key for table in tables.metadata.tables.values() for key in table.foreign_keys)
    assert "members" not in {key.column.table.name for key in keys}


async def test_reader_such_as_a_backup_only_delays_the_erasure(store, engine, folder):
    with reading(engine) as reader:
        settings.get(reader, settings.HEARTBEAT)
        await store.write(group_queries.remove_member, CLASS, PUPIL)
        await store.write(settings.put, "play goes on", True)
        assert FILE_NAME in holding(folder, NAME)
    await gone(folder, NAME)


def test_erasure_that_a_crash_cut_short_is_finished_at_the_next_start(engine, folder, tmp_path_factory):
    with changing(engine) as connection:
        group_queries.remove_member(connection, CLASS, PUPIL)
    crashed = shutil.copytree(folder, tmp_path_factory.mktemp("crashed") / "club")
    assert FILE_NAME in holding(crashed, NAME)
    with opened_club(crashed, to_serve=True):
        assert holding(crashed, NAME) == []


async def test_command_never_checkpoints_beside_a_server_and_the_idle_server_does_it(engine, folder, monkeypatch):
    file = folder / FILE_NAME
    before = file.stat().st_size
    with opened_club(folder) as command, changing(command) as connection:
        settings.put(connection, "large", "x" * 6_000_000)
    assert file.stat().st_size == before

    async def is_folded_in():
        return sqlite.log_of(file).stat().st_size == 0

    monkeypatch.setattr(checkpoints, "LARGE_LOG_BYTES", 5_000_000)
    store = Store(engine)
    await eventually(is_folded_in)
    await store.write(settings.put, "large", "y" * 12_000_000)
    assert file.stat().st_size > 12_000_000
    await store.close()
