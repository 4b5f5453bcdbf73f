"""The holidays and the choice about greetings that belong to a player's personal data."""

from typing import Any

from sqlalchemy import Connection, delete

from flagfall.club.accounts.queries import Player
from flagfall.club.games.correspondence_queries import holidays_of
from flagfall.club.games.greetings import is_muted, set_muted
from flagfall.infra.db.tables.invitations import holidays


def export_of(connection: Connection, player: Player) -> dict[str, Any]:
    return {
        "greetings_muted": is_muted(connection, player.id),
        "holidays": [{"from": one.starts_at, "to": one.ends_at} for one in holidays_of(connection, player.id)],
    }


def forget(connection: Connection, player: Player) -> None:
    connection.execute(delete(holidays).where(holidays.c.player_id == player.id))
    set_muted(connection, player.id, False)
