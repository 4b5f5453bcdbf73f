"""Players as one viewer sees them, and the reports that replacing a name makes."""

import zlib
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from sqlalchemy import Connection, bindparam, delete, insert, or_, select, update

from flagfall.store import players
from flagfall.store.players import Player
from flagfall.store.tables.privacy import replaced_names as replaced

_BY_VIEWERS = select(replaced).where(replaced.c.viewer_id.in_(bindparam("viewers", expanding=True)))


@dataclass(frozen=True, slots=True)
class Report:
    player: str
    name: str
    """As it was when it was reported."""
    by: str
    at: int


def neutral_name(player: str) -> str:
    """Always the same for one player, and telling nothing of their name."""
    return f"Player {1000 + zlib.crc32(player.encode()) % 9000}"


def with_names_replaced(people: dict[str, Player], ids: Collection[str]) -> dict[str, Player]:
    return {
        id: replace(player, name=neutral_name(id), name_replaced=True) if id in ids else player
        for id, player in people.items()
    }


def seen_by(connection: Connection, viewer: str | None, ids: Collection[str]) -> dict[str, Player]:
    """The players, with the names that this viewer is to see."""
    people = players.by_ids(connection, ids)
    return with_names_replaced(people, by_viewer(connection, [viewer]).get(viewer, ())) if viewer else people


def by_viewer(connection: Connection, viewers: Collection[str]) -> dict[str, set[str]]:
    """Whose names each of these viewers has replaced. A viewer with none is left out."""
    found = defaultdict(set)
    for row in connection.execute(_BY_VIEWERS, {"viewers": list(viewers)}):
        found[row.viewer_id].add(row.player_id)
    return dict(found)


def add(connection: Connection, viewer: str, player: Player, now: int) -> None:
    row = {"viewer_id": viewer, "player_id": player.id, "name": player.name, "created_at": now}
    connection.execute(insert(replaced), row)


def remove(connection: Connection, viewer: str, player: str) -> None:
    connection.execute(delete(replaced).where(replaced.c.viewer_id == viewer, replaced.c.player_id == player))


def forget(connection: Connection, player: str) -> None:
    connection.execute(delete(replaced).where(or_(replaced.c.viewer_id == player, replaced.c.player_id == player)))


def open_reports(connection: Connection) -> list[Report]:
    """The oldest first."""
    rows = connection.execute(select(replaced).where(replaced.c.closed_at.is_(None)).order_by(replaced.c.created_at))
    return [Report(row.player_id, row.name, row.viewer_id, row.created_at) for row in rows]


def close_reports(connection: Connection, player: str, now: int) -> None:
    """The name stays replaced for those who reported it."""
    about = (replaced.c.player_id == player) & replaced.c.closed_at.is_(None)
    connection.execute(update(replaced).where(about).values(closed_at=now))
