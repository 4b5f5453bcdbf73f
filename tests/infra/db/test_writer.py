import asyncio
import threading

import pytest
from sqlalchemy import event

from flagfall.i18n import verbatim
from flagfall.infra.db import settings, writer
from flagfall.infra.db.store import Store
from flagfall.rules.game.record import Ply
from flagfall.rules.refusal import Refused, Unavailable

pytestmark = [pytest.mark.anyio, pytest.mark.both_databases]


@pytest.fixture
async def store(engine):
    store = Store(engine)
    yield store
    await store.close()


@pytest.mark.only_sqlite
async def test_commits_are_durable(store):
    def pragmas(connection):
        names = "journal_mode", "synchronous", "fullfsync"
        return [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    assert await store.write(pragmas) == ["wal", 2, 1]


async def test_waiting_work_shares_a_commit_and_a_refusal_undoes_only_its_own(engine, monkeypatch):
    monkeypatch.setattr(writer, "LONGEST_WORK_SECONDS", 1000)
    commits, entered, release = [], threading.Event(), threading.Event()
    event.listen(engine, "commit", commits.append)
    store = Store(engine)

    def refuse(connection):
        settings.put(connection, "refused", 1)
        raise Refused(verbatim("No."))

    first = store.write(lambda _: entered.set() or release.wait())
    await asyncio.to_thread(entered.wait)
    rest = [store.write(settings.put, "before", 1), store.write(refuse), store.write(settings.put, "after", 1)]
    release.set()
    outcomes = await asyncio.gather(first, *rest, return_exceptions=True)
    assert isinstance(outcomes[2], Refused)
    assert [await store.read(settings.get, name) for name in ("before", "refused", "after")] == [1, None, 1]
    assert len(commits) == 2
    await store.close()


async def test_move_passes_a_backlog_which_keeps_its_order(store, monkeypatch):
    done, entered, release = [], threading.Event(), threading.Event()
    monkeypatch.setattr(writer, "LONGEST_WORK_SECONDS", 0)
    monkeypatch.setattr(writer, "insert_moves", lambda _, rows: done.extend(row[0] for row in rows))
    jobs = [store.write(lambda _: entered.set() or release.wait())]
    jobs += [store.write(lambda _, name: done.append(name), name) for name in ("one", "two")]
    await asyncio.to_thread(entered.wait)
    jobs.append(store.add_move("move", 1, Ply("e2e4", 0, 0, 0)))
    release.set()
    await asyncio.gather(*jobs)
    assert (done, store.commits) == (["move", "one", "two"], 3)


@pytest.mark.only_sqlite
async def test_full_disk_is_refused_by_name_and_the_writer_goes_on(store):
    await store.write(lambda connection: connection.exec_driver_sql("PRAGMA max_page_count = 1").all())
    with pytest.raises(Unavailable, match="full"):
        await store.write(settings.put, "large", "x" * 1_000_000)
    await store.write(settings.put, "small", 1)
    assert await store.read(settings.get, "small") == 1
