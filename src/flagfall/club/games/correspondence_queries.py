"""Correspondence games: whose turn it is and until when, holidays, and the ratings of their own list."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, delete, func, insert, or_, select, update

from flagfall.club.accounts.queries import LIVE
from flagfall.infra.db.tables import games, ratings
from flagfall.infra.db.tables.invitations import holidays, turns
from flagfall.rules.game.rules import Takebacks
from flagfall.rules.game.terms import Terms
from flagfall.rules.rating.glicko import Rating
from flagfall.rules.timing.control import TimeControl
from flagfall.rules.timing.correspondence import AFTER_AN_OUTAGE, Holiday

LIST = "correspondence"


@dataclass(frozen=True, slots=True)
class Turn:
    game: str
    mover: str
    waiter: str
    deadline: int
    plies: int
    control: TimeControl
    rated: bool
    draw_offered_by: str | None
    takeback_asked_by: str | None


def begin_turn(connection: Connection, terms: Terms, plies: int, now: int) -> int:
    """Returns the deadline. For a mover on holiday, the time begins when the holiday ends."""
    mover, waiter = reversed(terms.players) if plies % 2 else terms.players
    holiday = holiday_at(connection, mover, now)
    deadline = (holiday.ends_at if holiday else now) + terms.control.move_ms
    close_turn(connection, terms.id)
    connection.execute(insert(turns).values(game_id=terms.id, mover=mover, waiter=waiter, deadline=deadline))
    return deadline


def close_turn(connection: Connection, game: str) -> None:
    connection.execute(delete(turns).where(turns.c.game_id == game))


def deadline_of(connection: Connection, game: str) -> int | None:
    deadline: int | None = connection.scalar(select(turns.c.deadline).where(turns.c.game_id == game))
    return deadline


def next_deadline(connection: Connection) -> int | None:
    deadline: int | None = connection.scalar(select(func.min(turns.c.deadline)))
    return deadline


def due(connection: Connection, now: int, limit: int) -> list[tuple[str, int]]:
    query = select(turns.c.game_id, turns.c.deadline).where(turns.c.deadline <= now).order_by(turns.c.deadline)
    return [(row.game_id, row.deadline) for row in connection.execute(query.limit(limit))]


def excuse(connection: Connection, since: int, now: int) -> None:
    """Extends the deadlines that fell inside an outage."""
    inside = (turns.c.deadline > since) & (turns.c.deadline <= now)
    connection.execute(update(turns).where(inside).values(deadline=now + AFTER_AN_OUTAGE))


def turns_of(connection: Connection, player: str) -> list[Turn]:
    """Returns the turn in each of a player's correspondence games, the nearest deadline first."""
    columns = games.c["white", "black", "plies", "control", "rated", "draw_offer", "offers"]
    query = select(turns, *columns).join(games, games.c.id == turns.c.game_id)
    query = query.where(or_(turns.c.mover == player, turns.c.waiter == player))
    return [_turn(row) for row in connection.execute(query.order_by(turns.c.deadline, games.c.number))]


def _turn(row: Row[*tuple[Any, ...]]) -> Turn:
    takebacks = msgspec.convert((row.offers or {}).get("takebacks", {}), Takebacks)
    player = {True: row.white, False: row.black, None: None}
    control = msgspec.convert(row.control, TimeControl)
    asking = player[row.draw_offer], player[takebacks.waiting_at(row.plies)]
    return Turn(row.game_id, row.mover, row.waiter, row.deadline, row.plies, control, row.rated, *asking)


def holidays_of(connection: Connection, player: str) -> list[Holiday]:
    query = select(holidays).where(holidays.c.player_id == player).order_by(holidays.c.starts_at)
    return [Holiday(row.starts_at, row.ends_at) for row in connection.execute(query)]


def holiday_at(connection: Connection, player: str, now: int) -> Holiday | None:
    row = connection.execute(select(holidays).where(holidays.c.player_id == player, holidays.c.ends_at > now)).first()
    return Holiday(row.starts_at, row.ends_at) if row else None


def begin_holiday(connection: Connection, player: str, holiday: Holiday) -> None:
    connection.execute(insert(holidays).values(player_id=player, starts_at=holiday.starts_at, ends_at=holiday.ends_at))
    _shift(connection, player, holiday.starts_at, holiday.ends_at - holiday.starts_at)


def end_holiday(connection: Connection, player: str, holiday: Holiday, now: int) -> None:
    this = (holidays.c.player_id == player) & (holidays.c.ends_at == holiday.ends_at)
    connection.execute(update(holidays).where(this).values(ends_at=now))
    _shift(connection, player, holiday.ends_at, now - holiday.ends_at)


def _shift(connection: Connection, mover: str, after: int, by: int) -> None:
    running = (turns.c.mover == mover) & (turns.c.deadline > after)
    connection.execute(update(turns).where(running).values(deadline=turns.c.deadline + by))


def ratings_of(connection: Connection, people: Collection[str]) -> dict[str, Rating]:
    """Returns correspondence ratings. Somebody with none starts from their Live rating, with a newcomer's deviation."""
    rows = connection.execute(select(ratings).where(ratings.c.player_id.in_(people))).all()
    found = {row.player_id: Rating(row.value) for row in rows if row.list == LIVE}
    own = (row for row in rows if row.list == LIST)
    return found | {r.player_id: Rating(r.value, r.deviation, r.volatility, r.games, r.rated_at) for r in own}


def set_ratings(connection: Connection, new: dict[str, Rating]) -> None:
    connection.execute(delete(ratings).where(ratings.c.player_id.in_(new), ratings.c.list == LIST))
    connection.execute(insert(ratings), [{"player_id": who, "list": LIST, **asdict(one)} for who, one in new.items()])
