"""The arenas that repeat. Each series has one latest arena, from which the next is made."""

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, Select, delete, insert, select, update

from flagfall.infra.db.tables import tournaments
from flagfall.infra.db.tables.arenas import weekly_arenas as weekly
from flagfall.infra.db.tables.groups import groups


@dataclass(frozen=True, slots=True)
class Week:
    arena_id: str
    series: str
    set_by: str
    minute_of_week: int
    """From Monday at midnight, on the club's wall clock."""
    due_at: int


_LATEST = select(*weekly.c["arena_id", "series", "set_by", "minute_of_week", "due_at"]).where(weekly.c.latest)


def add(connection: Connection, week: Week) -> None:
    connection.execute(insert(weekly), {**asdict(week), "latest": True})


def latest(connection: Connection) -> list[Week]:
    return [Week(*row) for row in connection.execute(_LATEST)]


def latest_with(connection: Connection, arena: str) -> Week | None:
    """The latest of the series that this arena belongs to."""
    row = connection.execute(_LATEST.where(weekly.c.series.in_(_series_of(arena)))).first()
    return Week(*row) if row else None


def wanting_a_successor(connection: Connection, now: int) -> list[Week]:
    """Returns the latest week of each series, if its time has come or it was cancelled before then."""
    query = _LATEST.join(tournaments).where((weekly.c.due_at <= now) | tournaments.c.finished_at.is_not(None))
    return [Week(*row) for row in connection.execute(query)]


def planned_after(connection: Connection, now: int) -> list[list[Week]]:
    """The weeks of each series that were planned later than `now`, in order, after the last one that was not."""
    early = _LATEST.join(tournaments).where(tournaments.c.created_at > now)
    found = []
    for series in [row.series for row in connection.execute(early)]:
        query = (
            select(*_LATEST.selected_columns, tournaments.c.created_at)
            .join(tournaments)
            .where(weekly.c.series == series)
        )
        rows = connection.execute(query.order_by(tournaments.c.created_at, weekly.c.due_at)).all()
        if sound := sum(row.created_at <= now for row in rows):
            found.append([Week(*row[:-1]) for row in rows[sound - 1 :]])
    return found


def drop(connection: Connection, weeks: list[Week]) -> None:
    connection.execute(delete(weekly).where(weekly.c.arena_id.in_([week.arena_id for week in weeks])))


def retire(connection: Connection, week: Week) -> bool:
    """Marks a week as no longer the latest. Returns false if it has a successor or its series was stopped."""
    claim = update(weekly).where(weekly.c.arena_id == week.arena_id, weekly.c.latest).values(latest=False)
    return bool(connection.execute(claim).rowcount)


def stop(connection: Connection, arena: str) -> None:
    connection.execute(delete(weekly).where(weekly.c.series.in_(_series_of(arena))))


def group_is_closed(connection: Connection, arena: str) -> bool:
    query = (
        select(groups.c.closed_at)
        .join(tournaments, tournaments.c.group_id == groups.c.id)
        .where(tournaments.c.id == arena)
    )
    return connection.scalar(query) is not None


def _series_of(arena: str) -> Select[str]:
    own = weekly.alias()
    return select(own.c.series).where(own.c.arena_id == arena)
