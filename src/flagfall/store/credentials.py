"""Sessions, API tokens and one-time codes. Only a digest of each secret is stored."""

import hashlib
from enum import StrEnum

from sqlalchemy import Connection, bindparam, delete, insert, select

from flagfall.store import players, tables
from flagfall.store.tables import credentials


class Credential(StrEnum):
    SESSION = "session"
    TOKEN = "token"
    CODE = "code"


_HOLDER = players.WITH_RATING.join(credentials, credentials.c.player_id == tables.players.c.id).where(
    credentials.c.digest == bindparam("digest"),
    credentials.c.kind == bindparam("credential"),
    credentials.c.expires_at.is_(None) | (credentials.c.expires_at > bindparam("now")),
)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def add(connection: Connection, kind: Credential, secret: str, player: str, now: int, lasts: int | None = None) -> None:
    expires_at = None if lasts is None else now + lasts
    connection.execute(
        insert(credentials),
        {"digest": digest(secret), "kind": kind, "player_id": player, "created_at": now, "expires_at": expires_at},
    )


def holder(connection: Connection, kind: Credential, secret: str, now: int) -> players.Player | None:
    row = connection.execute(_HOLDER, {"digest": digest(secret), "credential": kind, "now": now}).first()
    return players.from_row(row) if row else None


def digests_of(connection: Connection, player: str) -> list[str]:
    return list(connection.scalars(select(credentials.c.digest).where(credentials.c.player_id == player)))


def revoke(connection: Connection, secret: str) -> None:
    connection.execute(delete(credentials).where(credentials.c.digest == digest(secret)))


def revoke_all(connection: Connection, kind: Credential, player: str, but: str = "") -> list[str]:
    """Returns the digests of those revoked."""
    theirs = (credentials.c.kind == kind) & (credentials.c.player_id == player) & (credentials.c.digest != digest(but))
    revoked = list(connection.scalars(select(credentials.c.digest).where(theirs)))
    connection.execute(delete(credentials).where(theirs))
    return revoked
