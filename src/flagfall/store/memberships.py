"""Who belongs to which class or club, and what a pupil's teacher allows."""

from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection, select

from flagfall.store.tables.groups import groups, members


class GroupKind(StrEnum):
    CLASS = "class"
    CLUB = "club"


@dataclass(frozen=True, slots=True)
class Schooling:
    """A player's classes and their teachers' switches. Somebody in no class may do everything."""

    classes: tuple[str, ...] = ()
    may_challenge: bool = True
    may_play_house: bool = True
    may_sound: bool = True

    @property
    def is_pupil(self) -> bool:
        return bool(self.classes)


def schooling(connection: Connection, player: str) -> Schooling:
    query = select(groups).join(members).where(members.c.player_id == player, groups.c.kind == GroupKind.CLASS)
    rows = connection.execute(query.where(groups.c.closed_at.is_(None))).all()
    return Schooling(
        classes=tuple(row.id for row in rows),
        may_challenge=all(row.challenges for row in rows),
        may_play_house=all(row.house_games for row in rows),
        may_sound=all(row.sound for row in rows),
    )


def is_member(connection: Connection, group: str, player: str) -> bool:
    query = select(members.c.player_id).where(members.c.group_id == group, members.c.player_id == player)
    return connection.scalar(query) is not None
