"""Classes and clubs, and their members."""

from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from flagfall.club.accounts import queries as account_queries
from flagfall.club.accounts.queries import Player
from flagfall.club.groups.memberships import GroupKind
from flagfall.infra.db import tables
from flagfall.infra.db.tables.groups import groups, members


@dataclass(frozen=True, slots=True)
class Group:
    id: str
    kind: GroupKind
    name: str
    owner_id: str
    created_at: int
    join_code: str | None = None
    challenges: bool = True
    house_games: bool = True
    sound: bool = True
    outside_play: bool = False
    ratings: bool = False
    closed_at: int | None = None

    @property
    def is_class(self) -> bool:
        return self.kind is GroupKind.CLASS

    @property
    def is_open(self) -> bool:
        return self.closed_at is None


@dataclass(frozen=True, slots=True)
class Pupil:
    player: Player
    real_name: str | None
    card_code: str | None
    """Both are erased when the class is closed."""


@dataclass(frozen=True, slots=True)
class ClassSize:
    """All that an organiser learns of a class."""

    name: str
    teacher: str
    pupils: int


def add(connection: Connection, group: Group) -> None:
    connection.execute(insert(groups), asdict(group))


def change(connection: Connection, group: str, **values: Any) -> None:
    connection.execute(update(groups).where(groups.c.id == group).values(values))


def by_id(connection: Connection, group: str) -> Group | None:
    return next(iter(_where(connection, groups.c.id == group)), None)


def by_join_code(connection: Connection, code: str) -> Group | None:
    return next(iter(_where(connection, groups.c.join_code == code)), None)


def of_player(connection: Connection, player: str) -> list[Group]:
    """Returns the groups that the player owns or belongs to, sorted by name."""
    joined = select(members.c.group_id).where(members.c.player_id == player)
    return _where(connection, (groups.c.owner_id == player) | groups.c.id.in_(joined))


def open_clubs(connection: Connection) -> list[Group]:
    return _where(connection, (groups.c.kind == GroupKind.CLUB) & groups.c.closed_at.is_(None))


def class_sizes(connection: Connection) -> list[ClassSize]:
    """Returns the size of each open class, sorted by teacher and name."""
    size = select(func.count()).where(members.c.group_id == groups.c.id).scalar_subquery()
    query = select(groups.c.name, tables.players.c.name, size).join_from(groups, tables.players)
    query = query.where(groups.c.kind == GroupKind.CLASS, groups.c.closed_at.is_(None))
    return [ClassSize(*row) for row in connection.execute(query.order_by(tables.players.c.name_key, groups.c.name))]


def member_ids(connection: Connection, group: str) -> list[str]:
    return list(connection.scalars(select(members.c.player_id).where(members.c.group_id == group)))


def pupils(connection: Connection, group: str) -> list[Pupil]:
    query = account_queries.WITH_RATING.add_columns(members.c.real_name, members.c.card_code)
    query = query.join(members, members.c.player_id == tables.players.c.id).where(members.c.group_id == group)
    return [Pupil(account_queries.from_row(row), row.real_name, row.card_code) for row in connection.execute(query)]


def add_member(connection: Connection, group: str, player: str, **values: str) -> None:
    connection.execute(insert(members), {"group_id": group, "player_id": player, **values})


def change_member(connection: Connection, group: str, player: str, **values: str | None) -> None:
    connection.execute(update(members).where(members.c.group_id == group, members.c.player_id == player).values(values))


def remove_member(connection: Connection, group: str, player: str) -> None:
    connection.execute(delete(members).where(members.c.group_id == group, members.c.player_id == player))


def _where(connection: Connection, condition: ColumnElement[bool]) -> list[Group]:
    rows = connection.execute(select(groups).where(condition).order_by(groups.c.name, groups.c.id)).mappings()
    return [Group(**{**row, "kind": GroupKind(row["kind"])}) for row in rows]
