"""Connecting to PostgreSQL, and making it keep the promises that SQLite keeps by nature."""

from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from flagfall.refusal import Refused

CONNECTIONS = 10
PATIENCE = {"connect_timeout": "3", "tcp_user_timeout": "5000", "keepalives_idle": "2", "keepalives_interval": "1"}
"""Left alone, a connection to a machine that has gone waits for many minutes. The URL may say otherwise."""

WRITE_LOCK = (
    "SELECT set_config('idle_in_transaction_session_timeout', '3s', true), set_config('lock_timeout', '10s', true),"
    " pg_advisory_xact_lock(8064)"
)
"""One writer at a time, as the use cases assume. One that freezes with the lock is cut off, so the others go on."""
NO_HURRY = "SET LOCAL idle_in_transaction_session_timeout = 0"
"""For a writer that has work of its own to do between statements."""
_DURABLE = "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"


def engine_for(address: str) -> Engine:
    url = _parsed(address)
    if not (find_spec("psycopg") and find_spec("nats")):
        raise Refused('--database needs the cluster extra. Install it from the source with: pip install ".[cluster]"')
    engine = create_engine(
        url.set(drivername="postgresql+psycopg", query={**PATIENCE, **url.query}),
        pool_size=CONNECTIONS,
        pool_pre_ping=True,
        hide_parameters=True,
    )
    event.listen(engine, "connect", _configure)
    return engine


def _parsed(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.drivername not in ("postgresql", "postgres"):
        raise Refused("--database takes an address such as postgresql://user:password@host/name.")
    return url


def _configure(connection: Any, _record: object) -> None:
    connection.execute(_DURABLE)
    connection.commit()
