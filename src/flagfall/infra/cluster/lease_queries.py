"""The nodes of a club, and their leases on rooms. Only PostgreSQL runs these.

A node holds its rooms under its epoch, which is its row in `nodes`. Each of its transactions first locks that row, so
once the row is deleted, nothing of that epoch's is still being written and nothing more can be.
"""

import secrets
from collections.abc import Callable, Collection
from typing import NamedTuple

from sqlalchemy import Connection, Engine, delete, func, insert, select, text, update

from flagfall.i18n import msg
from flagfall.infra.db import settings
from flagfall.infra.db.tables.nodes import leases, nodes
from flagfall.infra.db.transactions import writing
from flagfall.infra.rooms.commands import RoomName
from flagfall.rules.refusal import Unavailable

Unfinished = Callable[[Connection], list[RoomName]]
"""Finds the rooms, of every kind, that must have an owner."""

CLUB_ID = "club_id"
_FENCE = text("SELECT set_config('application_name', :name, true) FROM nodes WHERE epoch = :epoch FOR KEY SHARE")
_CUT = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE application_name = :name AND datname = current_database()"
)


class Retired(Unavailable):
    def __init__(self) -> None:
        super().__init__(msg("This server lost touch with the others for a moment. Try again."))


class Member(NamedTuple):
    epoch: int
    alone: bool
    beats: int


class StoredLease(NamedTuple):
    number: int
    """It rises with each new lease."""
    epoch: int
    outage: int | None


def key_of(room: RoomName) -> str:
    return "/".join(room)


def room_at(key: str) -> RoomName:
    return RoomName(*key.split("/"))


def club_id(engine: Engine) -> str:
    """Returns the id that keeps apart clubs on one NATS server. A copy under another database name gets another."""
    with engine.connect() as connection, writing(connection):
        if (id := settings.get(connection, CLUB_ID)) is None:
            settings.put(connection, CLUB_ID, id := secrets.token_hex(8))
        return f"{id}-{connection.scalar(text('SELECT oid FROM pg_database WHERE datname = current_database()'))}"


def join(engine: Engine, unfinished: Unfinished, now: int, *, alone: bool) -> int:
    with engine.connect() as connection, writing(connection):
        _offer_unleased(connection, unfinished, settings.get(connection, settings.HEARTBEAT) or 0)
        new = insert(nodes).values(alone=alone, beats=0, heard_at=now).returning(nodes.c.epoch)
        return int(connection.execute(new).scalar_one())


def renew(engine: Engine, epoch: int, now: int) -> None:
    # One statement that commits itself, so that a node which freezes here holds no lock.
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        beat = update(nodes).where(nodes.c.epoch == epoch).values(beats=nodes.c.beats + 1, heard_at=now)
        if not connection.execute(beat).rowcount:
            raise Retired


def retire(engine: Engine, unfinished: Unfinished, epoch: int) -> None:
    """Ends an epoch for good, and offers its rooms to the others."""
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.execute(_CUT, {"name": _session_name(epoch)})
    with engine.connect() as connection, writing(connection):
        heard_at = connection.scalar(delete(nodes).where(nodes.c.epoch == epoch).returning(nodes.c.heard_at))
        if heard_at is not None:
            # An outage that the room had yet to store goes on.
            orphaned = {"epoch": None, "outage": func.coalesce(leases.c.outage, heard_at)}
            connection.execute(update(leases).where(leases.c.epoch == epoch).values(orphaned))
            _offer_unleased(connection, unfinished, heard_at)


def fence(connection: Connection, epoch: int) -> None:
    if connection.execute(_FENCE, {"name": _session_name(epoch), "epoch": epoch}).first() is None:
        raise Retired


def nodes_and_unowned_rooms(connection: Connection) -> tuple[list[Member], list[str]]:
    """Returns the nodes, and the rooms that are waiting for one."""
    members = [Member(*row) for row in connection.execute(select(nodes.c.epoch, nodes.c.alone, nodes.c.beats))]
    return members, list(connection.scalars(select(leases.c.room).where(leases.c.epoch.is_(None))))


def exchange(
    connection: Connection, epoch: int, *, excused: Collection[str], released: Collection[str], wanted: Collection[str]
) -> dict[str, StoredLease]:
    """Returns the lease of each wanted room: a new one, unless it has an owner."""
    own = leases.c.epoch == epoch
    if excused:
        connection.execute(update(leases).where(own, leases.c.room.in_(excused)).values(outage=None))
    if released:
        connection.execute(delete(leases).where(own, leases.c.room.in_(released)))
    if not wanted:
        return {}
    among = leases.c.room.in_(wanted)
    orphans = delete(leases).where(among, leases.c.epoch.is_(None)).returning(leases.c.room, leases.c.outage)
    outages = {row.room: row.outage for row in connection.execute(orphans)}
    owned = set(connection.scalars(select(leases.c.room).where(among)))
    if free := [{"room": room, "epoch": epoch, "outage": outages.get(room)} for room in wanted if room not in owned]:
        connection.execute(insert(leases).values(free))
    return {
        row.room: StoredLease(row.number, row.epoch, row.outage)
        for row in connection.execute(select(leases).where(among))
    }


def _offer_unleased(connection: Connection, unfinished: Unfinished, outage: int) -> None:
    """Offers the unfinished rooms that have no lease: the club came from SQLite, or a node died before opening them."""
    if unleased := set(map(key_of, unfinished(connection))) - set(connection.scalars(select(leases.c.room))):
        connection.execute(insert(leases), [{"room": room, "outage": outage} for room in unleased])


def _session_name(epoch: int) -> str:
    return f"flagfall-{epoch}"
