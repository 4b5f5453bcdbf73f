"""A node's writes to the table of nodes. They have their own threads, so that no other work delays a heartbeat."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from flagfall.i18n import verbatim
from flagfall.infra.cluster import lease_queries
from flagfall.infra.db.transactions import cause_of
from flagfall.rules.refusal import Unavailable

T = TypeVar("T")

THREADS = 4


class NodeTable:
    def __init__(self, engine: Engine, unfinished: lease_queries.Unfinished) -> None:
        self._engine, self._unfinished = engine, unfinished
        self._threads = ThreadPoolExecutor(THREADS, "lease")

    async def club_id(self) -> str:
        return await self._run(lease_queries.club_id)

    async def join(self, now: int, *, alone: bool) -> int:
        return await self._run(partial(lease_queries.join, unfinished=self._unfinished, now=now, alone=alone))

    async def renew(self, epoch: int, now: int) -> None:
        await self._run(partial(lease_queries.renew, epoch=epoch, now=now))

    async def retire(self, epoch: int) -> None:
        await self._run(partial(lease_queries.retire, unfinished=self._unfinished, epoch=epoch))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def _run(self, work: Callable[[Engine], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work, self._engine)
        except SQLAlchemyError as error:
            raise Unavailable(verbatim(f"The database does not answer: {cause_of(error)}.")) from None
