import asyncio
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from flagfall.club.accounts.queries import Role
from flagfall.club.arenas.weekly import minute_of_week, next_time
from flagfall.rules.refusal import Forbidden
from flagfall.rules.timing.units import DAY, HOUR, MINUTE
from flagfall.rules.tournament import Phase

pytestmark = pytest.mark.anyio

OSLO = ZoneInfo("Europe/Oslo")


def at(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=OSLO).timestamp() * 1000)


async def weekly_from(evening, start):
    settings = evening.club.settings
    await settings.change(evening.organiser, replace(await settings.preferences(), time_zone=OSLO.key))
    arena = await evening.arena(starts_in=at(start) - evening.wall)
    await evening.club.weekly.repeat(evening.organiser, arena)
    return arena


async def restart_at(evening, time):
    await evening.close()
    evening.wall = at(time)
    await evening.open()


async def cancel(evening, arena):
    await evening.club.arenas.end(evening.organiser, arena, void=False)
    await evening.arena_when(arena, lambda view: view.phase is Phase.FINISHED)


async def starts(evening):
    await asyncio.gather(*(evening.club.weekly.catch_up() for _ in range(2)))
    return [view.plan.starts_at for view in await evening.club.arenas.current()]


@pytest.mark.parametrize(
    ("first", "hours"), [("2027-03-23 18:00", 167), ("2027-10-26 18:00", 169), ("2027-03-21 02:30", 168)]
)
def test_next_week_keeps_the_wall_clock(first, hours):
    assert next_time(minute_of_week(at(first), OSLO), at(first), OSLO) - at(first) == hours * HOUR


async def test_one_next_arena_is_planned_as_this_one_starts_whatever_the_restarts(evening):
    first = await weekly_from(evening, "2027-03-23 18:00")
    assert await starts(evening) == [at("2027-03-23 18:00")]
    for time in ("2027-03-23 18:01", "2027-03-23 18:02"):
        await restart_at(evening, time)
        assert await starts(evening) == [at("2027-03-23 18:00"), at("2027-03-30 18:00")]
    this, following = (view.plan for view in await evening.club.arenas.current())
    assert replace(following, id=first, starts_at=this.starts_at, created_at=this.created_at) == this


async def test_weeks_switched_off_are_skipped(evening):
    first = await weekly_from(evening, "2027-03-23 18:00")
    await restart_at(evening, "2027-04-21 09:00")
    await starts(evening)
    assert (await evening.arena_when(first, lambda view: view.phase is Phase.FINISHED)).cancelled
    assert await starts(evening) == [at("2027-04-27 18:00")]


async def test_club_switched_on_ten_minutes_late_after_a_holiday_plays_tonight(evening):
    missed = await weekly_from(evening, "2027-03-23 18:00")
    await restart_at(evening, "2027-04-20 18:10")
    await evening.arena_when(missed, lambda view: view.phase is Phase.FINISHED)
    assert await starts(evening) == [at("2027-04-20 18:00") + 10 * MINUTE, at("2027-04-27 18:00")]


async def test_cancelling_skips_a_week_and_stopping_ends_the_series(evening):
    first = await weekly_from(evening, "2027-02-02 18:00")
    await cancel(evening, first)
    assert await starts(evening) == [at("2027-02-02 18:00") + 7 * DAY]
    (player,) = await evening.people("Ada")
    with pytest.raises(Forbidden):
        await evening.club.weekly.stop(player, first)
    await evening.club.weekly.stop(evening.organiser, first)
    await restart_at(evening, "2027-02-09 18:01")
    assert await starts(evening) == [at("2027-02-09 18:00")]


async def test_series_ends_when_whoever_set_it_may_no_longer_run_it(evening):
    club, (ada,) = evening.club, await evening.people("Ada")
    arena = await evening.arena(starts_in=HOUR)
    await club.moderation.set_role(evening.organiser, ada.id, Role.ORGANISER)
    await club.weekly.repeat(replace(ada, role=Role.ORGANISER), arena)
    await club.moderation.set_role(evening.organiser, ada.id, Role.PLAYER)
    await cancel(evening, arena)
    assert await starts(evening) == []


async def starts_once_settled(evening):
    """Leaves out the arenas that have just been ended."""
    await starts(evening)
    views = await evening.club.arenas.current()
    return [view.plan.starts_at for view in views if view.phase in (Phase.SCHEDULED, Phase.RUNNING)]


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("wrong", ["2027-03-23 18:10", "2027-03-31 09:00", "2028-03-21 18:10"])
async def test_time_wrongly_ahead_and_then_corrected_costs_no_week_and_no_entrant(evening, wrong, restarts):
    (ada,) = await evening.people("Ada")
    await evening.club.arenas.join(ada, await weekly_from(evening, "2027-03-23 18:00"))
    for time in wrong, "2027-03-22 12:00":
        if restarts:
            await restart_at(evening, time)
        evening.wall = at(time)
        planned = await starts_once_settled(evening)
    assert planned == [at("2027-03-23 18:00")]
    (view,) = [view for view in await evening.club.arenas.current() if view.phase is Phase.SCHEDULED]
    assert (view.countdown_ms, [standing.player for standing in view.standings]) == (30 * HOUR, [ada.id])
    evening.wall = at("2027-03-23 18:00")
    assert await starts_once_settled(evening) == [at("2027-03-23 18:00"), at("2027-03-30 18:00")]


async def test_time_set_back_during_a_club_night_does_not_plan_that_night_again(evening):
    people, arena = await evening.people("Ada", "Ben"), await weekly_from(evening, "2027-03-23 18:00")
    evening.wall = at("2027-03-23 18:00")
    for person in people:
        await evening.club.arenas.join(person, arena)
    await evening.next_game(*people)
    planned = await starts_once_settled(evening)
    evening.wall -= HOUR
    assert await starts_once_settled(evening) == planned == [at("2027-03-23 18:00"), at("2027-03-30 18:00")]
