import asyncio
import threading

import pytest
from sqlalchemy import event

from flagfall.refusal import Refused, Unavailable
from flagfall.store import settings, writer
from flagfall.store.access import Store

pytestmark = [pytest.mark.anyio, pytest.mark.both_databases]


@pytest.fixture
async def store(engine):
    store = Store(engine)
    yield store
    await store.close()


@pytest.mark.only_sqlite
async def test_commits_are_durable(store):
    def pragmas(connection):
        return [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")]

    assert await store.write(pragmas) == ["wal", 2]


async def test_waiting_work_shares_a_commit_and_a_refusal_undoes_only_its_own(engine, monkeypatch):
    monkeypatch.setattr(writer, "LONGEST_WORK_SECONDS", 1000)
    commits, entered, release = [], threading.Event(), threading.Event()
    event.listen(engine, "commit", commits.append)
    store = Store(engine)

    def refuse(connection):
        settings.put(connection, "refused", 1)
        raise Refused("No.")

    first = store.write(lambda _: entered.set() or release.wait())
    await asyncio.to_thread(entered.wait)
    rest = [store.write(settings.put, "before", 1), store.write(refuse), store.write(settings.put, "after", 1)]
    release.set()
    outcomes = await asyncio.gather(first, *rest, return_exceptions=True)
    assert isinstance(outcomes[2], Refused)
    assert [await store.read(settings.get, name) for name in ("before", "refused", "after")] == [1, None, 1]
    assert len(commits) == 2
    await store.close()


async def test_work_sent_ahead_passes_a_backlog_which_keeps_its_order(store, monkeypatch):
    monkeypatch.setattr(writer, "LONGEST_WORK_SECONDS", 0)
    done, entered, release = [], threading.Event(), threading.Event()
    jobs = [store.write(lambda _: entered.set() or release.wait())]
    jobs += [store.write(lambda _, name: done.append(name), name) for name in ("one", "two")]
    await asyncio.to_thread(entered.wait)
    jobs.append(store.write_ahead(lambda _: done.append("ahead")))
    release.set()
    await asyncio.gather(*jobs)
    assert done == ["ahead", "one", "two"]


@pytest.mark.only_sqlite
async def test_full_disk_is_refused_by_name_and_the_writer_goes_on(store):
    await store.write(lambda connection: connection.exec_driver_sql("PRAGMA max_page_count = 1").all())
    with pytest.raises(Unavailable, match="full"):
        await store.write(settings.put, "large", "x" * 1_000_000)
    await store.write(settings.put, "small", 1)
    assert await store.read(settings.get, "small") == 1
