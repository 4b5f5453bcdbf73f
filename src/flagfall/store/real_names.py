"""Pupils' real names, for the standings that their teacher takes away."""

from sqlalchemy import Connection, select

from flagfall.store.tables.groups import groups, members


def for_teacher(connection: Connection, teacher: str, group: str) -> dict[str, str]:
    """Empty unless the class is this teacher's own."""
    query = select(members.c.player_id, members.c.real_name).join(groups)
    rows = connection.execute(query.where(groups.c.id == group, groups.c.owner_id == teacher))
    return {player: name for player, name in rows if name}
