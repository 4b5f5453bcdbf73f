"""Holidays, which stop a player's clock in all their correspondence games."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Connection

from flagfall.club.accounts.queries import Player
from flagfall.club.games import correspondence_queries
from flagfall.club.games.messages import Reschedule
from flagfall.club.settings import limits
from flagfall.club.settings.service import stored_preferences
from flagfall.i18n import many, msg
from flagfall.infra.bus.delivery import Bus
from flagfall.infra.db.store import Store
from flagfall.rules.refusal import Refused
from flagfall.rules.timing.correspondence import HOLIDAY_DAYS_A_YEAR, Holiday, holiday_days_left
from flagfall.rules.timing.units import DAY


@dataclass(frozen=True, slots=True)
class Allowance:
    days_left: int
    current: Holiday | None


class Holidays:
    """Starts and ends holidays. They are stored in clock time, like deadlines, and shown in the time of day."""

    def __init__(self, store: Store, bus: Bus, now: Callable[[], int], clock_ahead: Callable[[], int]) -> None:
        self._store, self._bus, self._now, self._ahead = store, bus, now, clock_ahead

    async def allowance(self, player: Player) -> Allowance:
        return await self._store.read(_allowance, player.id, self._now(), self._ahead())

    async def begin(self, player: Player, days: float) -> None:
        length = limits.whole_days(msg("A holiday"), days, 1, HOLIDAY_DAYS_A_YEAR) * DAY
        now = self._now()
        await self._store.write(_begin, player.id, Holiday(now, now + length), self._ahead())
        await self._tell_games(player)

    async def end(self, player: Player) -> None:
        """Ends the holiday early. Whole days that were not used go back to the allowance."""
        await self._store.write(_end, player.id, self._now() + self._ahead())
        await self._tell_games(player)

    async def _tell_games(self, player: Player) -> None:
        for turn in await self._store.read(correspondence_queries.turns_of, player.id):
            if turn.mover == player.id:
                await self._bus.send(Reschedule(turn.game))


def _allowance(connection: Connection, player: str, now: int, ahead: int) -> Allowance:
    taken = [holiday.moved(-ahead) for holiday in correspondence_queries.holidays_of(connection, player)]
    left = holiday_days_left(taken, now, stored_preferences(connection).zone)
    return Allowance(left, next((holiday for holiday in taken if holiday.ends_at > now), None))


def _begin(connection: Connection, player: str, holiday: Holiday, ahead: int) -> None:
    allowance = _allowance(connection, player, holiday.starts_at, ahead)
    if allowance.current:
        raise Refused(msg("You are already on holiday."))
    if holiday.days > allowance.days_left:
        raise Refused(
            many(
                "You have only {count} of this year's {most} holiday days left.",
                count=allowance.days_left,
                most=HOLIDAY_DAYS_A_YEAR,
            )
        )
    correspondence_queries.begin_holiday(connection, player, holiday.moved(ahead))


def _end(connection: Connection, player: str, now: int) -> None:
    if holiday := correspondence_queries.holiday_at(connection, player, now):
        correspondence_queries.end_holiday(connection, player, holiday, now)
