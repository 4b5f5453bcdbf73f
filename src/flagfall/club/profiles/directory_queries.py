"""Finding players by what they are."""

from sqlalchemy import Connection, select

from flagfall.club.accounts.queries import Kind
from flagfall.infra.db.tables import players


def bots(connection: Connection) -> list[str]:
    """Returns the ids of the bots that may play, in alphabetical order."""
    may_play = players.c.deleted_at.is_(None), players.c.suspended_at.is_(None)
    query = select(players.c.id).where(players.c.kind == Kind.BOT, *may_play)
    return list(connection.scalars(query.order_by(players.c.name_key)))
