"""Arenas that repeat every week. As one starts, the next is planned."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta, tzinfo
from random import SystemRandom
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from flagfall.arena.advance import new_id
from flagfall.arena.plan import Plan
from flagfall.bus.arenas import End
from flagfall.club.arenas import add_arena
from flagfall.club.preferences import stored_preferences
from flagfall.refusal import Refused, Unavailable
from flagfall.store import weekly
from flagfall.store.access import Store
from flagfall.store.players import Player
from flagfall.store.weekly import Week
from flagfall.timing.units import DAY, SECOND

if TYPE_CHECKING:
    from flagfall.club.services import Club

log = logging.getLogger(__name__)

CHECK_SECONDS = 5
LEAST_GAP = 3 * DAY
"""Between two of a series, so that changing the club's time zone cannot give one week two."""


def minute_of_week(instant: int, zone: tzinfo) -> int:
    local = datetime.fromtimestamp(instant / SECOND, zone)
    return (local.weekday() * 24 + local.hour) * 60 + local.minute


def next_time(minute: int, after: int, zone: tzinfo) -> int:
    """When the wall clock next shows that minute of the week. One that daylight saving skips comes an hour later."""
    local = datetime.fromtimestamp(after / SECOND, zone)
    monday = local.replace(hour=0, minute=0, second=0, microsecond=0, fold=0) - timedelta(days=local.weekday())
    moments = (monday + timedelta(weeks=weeks, minutes=minute) for weeks in (0, 1))
    return next(instant for moment in moments if (instant := round(moment.timestamp() * SECOND)) > after)


class Weekly:
    def __init__(self, club: "Club", store: Store) -> None:
        self._club, self._store = club, store

    async def repeat(self, by: Player, arena: str) -> None:
        await self._club.arenas.check_directs(by, arena)
        plan = await self._club.arenas.plan(arena)
        if plan.drop_in:
            raise Refused("The open arena starts whenever somebody presses Play now, so it does not repeat.")
        await self._store.write(_begin_series, plan, by.id)
        await self.catch_up()

    async def stop(self, by: Player, arena: str) -> None:
        """An arena that is planned already stays, with its entrants."""
        await self._club.arenas.check_directs(by, arena)
        await self._store.write(weekly.stop, arena)

    async def latest_with(self, by: Player, arena: str) -> Week | None:
        await self._club.arenas.check_directs(by, arena)
        return await self._store.read(weekly.latest_with, arena)

    async def repeating(self) -> set[str]:
        """The latest arena of each series."""
        return {week.arena_id for week in await self._store.read(weekly.latest)}

    async def run(self) -> None:
        while True:
            try:
                with suppress(Unavailable):
                    await self.catch_up()
            except Exception:
                log.exception("Could not plan the next weekly arena")
            await asyncio.sleep(CHECK_SECONDS)

    async def catch_up(self) -> None:
        while due := await self._store.read(weekly.wanting_a_successor, self._club.now()):
            try:
                for week in due:
                    await self._follow(week)
            except Refused:
                # The club has as many arenas as it may, or the store is failing. The next check tries again.
                return

    async def _follow(self, week: Week) -> None:
        view, now = await self._club.arenas.look(week.arena_id), self._club.now()
        played = view.under_way or any(standing.sheet.marks for standing in view.standings)
        if week.due_at + view.plan.length_ms <= now and not played:
            # The club was off for the whole of it. It must not start days late.
            with suppress(Refused):
                await self._club.bus.send(End(week.arena_id, void=True))
        if await self._is_still_wanted(week, view.plan):
            await self._store.write(_plan_successor, week, view.plan, now)
        else:
            await self._store.write(weekly.stop, week.arena_id)

    async def _is_still_wanted(self, week: Week, plan: Plan) -> bool:
        by = (await self._club.people.by_ids([week.set_by]))[week.set_by]
        if by.suspended or await self._store.read(weekly.group_is_closed, plan.id):
            return False
        return await self._club.arenas.directs(by, plan)


def _begin_series(connection: Connection, plan: Plan, by: str) -> None:
    if weekly.latest_with(connection, plan.id) is None:
        minute = minute_of_week(plan.starts_at, stored_preferences(connection).zone)
        weekly.add(connection, Week(plan.id, plan.id, by, minute, plan.starts_at))


def _plan_successor(connection: Connection, week: Week, plan: Plan, now: int) -> None:
    """Weeks that were missed are skipped. One that would still be running starts now."""
    if not weekly.retire(connection, week):
        return
    after = max(week.due_at + LEAST_GAP, now - plan.length_ms)
    due_at = next_time(week.minute_of_week, after, stored_preferences(connection).zone)
    successor = replace(plan, id=new_id(SystemRandom()), starts_at=max(due_at, now), created_at=now)
    add_arena(connection, successor)
    weekly.add(connection, replace(week, arena_id=successor.id, due_at=due_at))
