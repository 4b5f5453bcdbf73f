"""Whether any node is running on a PostgreSQL database. One that was killed leaves its row, but stops beating."""

from time import sleep

from sqlalchemy import Connection, Engine, inspect, select

from flagfall.infra.db.tables.nodes import nodes

WATCH_SECONDS = 2
"""Four beats."""

Beats = set[tuple[int, int]]


def watch_nodes(engine: Engine) -> Beats:
    """Notes each node's last beat, and gives it time for another. It holds no lock meanwhile."""
    with engine.connect() as connection:
        beats = _beats(connection)
    if beats:
        sleep(WATCH_SECONDS)
    return beats


def has_live_node(connection: Connection, watched: Beats) -> bool:
    """A node needs the write lock to join, so a no holds for as long as the caller has that."""
    return bool(_beats(connection) - watched)


def _beats(connection: Connection) -> Beats:
    if not inspect(connection).has_table(nodes.name):
        return set()
    return {(row.epoch, row.beats) for row in connection.execute(select(nodes.c.epoch, nodes.c.beats))}
