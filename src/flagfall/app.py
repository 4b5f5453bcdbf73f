"""The only place that wires the features together."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext

from sqlalchemy import Engine

from flagfall.club.games.deadlines import Deadlines
from flagfall.club.house.move_search import MoveSearch
from flagfall.club.puzzles.miner import mining_puzzles
from flagfall.club.services import Club
from flagfall.infra.bus.delivery import Bus
from flagfall.infra.db.file_watch import FileWatch
from flagfall.infra.db.store import Store
from flagfall.infra.db.transactions import is_sqlite, reading
from flagfall.infra.jobs.service import Jobs
from flagfall.infra.rooms.heartbeat import last_stored_beat
from flagfall.infra.rooms.host import Host
from flagfall.infra.rooms.ownership import NodeParts, RoomOwnership
from flagfall.infra.rooms.presence import Presence
from flagfall.infra.rooms.room import Services
from flagfall.infra.rooms.timekeeper import Timekeeper


@asynccontextmanager
async def running_club(
    engine: Engine,
    time: Timekeeper | None = None,
    house: Callable[[Jobs], MoveSearch] = MoveSearch.using,
    ownership: RoomOwnership | None = None,
) -> AsyncIterator[Club]:
    """Runs the club that is stored in `engine`, carrying on whatever was under way."""
    jobs = Jobs()
    file = FileWatch(engine) if is_sqlite(engine) else None
    store, bus, time = Store(engine), Bus(), time or Timekeeper()
    if file:
        store.guard(file.fence, lambda: None)
    with reading(engine) as connection:
        time.carry_on(*last_stored_beat(connection))
    deadlines = Deadlines(store, bus, time.now)
    services = Services(store, bus, time, house(jobs), jobs, deadlines, ownership)
    presence = Presence(bus, time.now)
    host = Host(services, file)
    beating = None
    try:
        async with ownership.serving(NodeParts(store, bus, time, host, presence)) if ownership else nullcontext():
            await host.recover()
            beating = asyncio.create_task(host.heartbeat.keep_beating(), name="heartbeat")
            club = Club(store, bus, time.of_day, time.ahead, host.heartbeat.health, jobs)
            async with club.at_work(), mining_puzzles(store, bus, jobs):
                yield club
            await host.heartbeat.beat()
    finally:
        if beating:
            beating.cancel()
        host.close()
        services.move_search.close()
        await jobs.aclose()
        await services.store.close()
        if file:
            file.close()
