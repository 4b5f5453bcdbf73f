"""The events outside their class in which a teacher has entered pupils."""

from sqlalchemy import Connection, delete, insert, select

from flagfall.store.tables.groups import members, outings


def add(connection: Connection, arena: str, pupil: str) -> None:
    if not is_entered(connection, arena, pupil):
        connection.execute(insert(outings), {"arena_id": arena, "player_id": pupil})


def remove(connection: Connection, arena: str, pupil: str) -> None:
    connection.execute(delete(outings).where(outings.c.arena_id == arena, outings.c.player_id == pupil))


def is_entered(connection: Connection, arena: str, pupil: str) -> bool:
    query = select(outings).where(outings.c.arena_id == arena, outings.c.player_id == pupil)
    return connection.execute(query).first() is not None


def entered_from(connection: Connection, arena: str, group: str) -> set[str]:
    """The pupils of one class who are entered in this arena."""
    query = select(outings.c.player_id).join(members, members.c.player_id == outings.c.player_id)
    return set(connection.scalars(query.where(outings.c.arena_id == arena, members.c.group_id == group)))
