"""Connecting to PostgreSQL, and making it keep the promises that SQLite keeps by nature."""

import re
from functools import cache
from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from flagfall.i18n import verbatim
from flagfall.infra.db.tables import metadata
from flagfall.rules.refusal import Refused

CONNECTIONS = 10
PATIENCE = {"connect_timeout": "3", "tcp_user_timeout": "5000", "keepalives_idle": "2", "keepalives_interval": "1"}
"""Left alone, a connection to a machine that has gone waits for many minutes. The URL may say otherwise."""

WRITE_LOCK = (
    "SELECT set_config('idle_in_transaction_session_timeout', '3s', true), set_config('lock_timeout', '10s', true),"
    " pg_advisory_xact_lock(8064)"
)
"""One writer at a time, as the use cases assume. One that freezes with the lock is cut off, so the others go on."""
NO_HURRY = "SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = 0"
_DURABLE = "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
_SESSION = "SET jit = off; SET default_transaction_isolation = 'read committed'; SET extra_float_digits = 1"
"""Whatever the server's defaults. Compiling costs more than any query here saves, a writer must see what was written
while it waited for the lock, and a rating must come back exactly."""
_SORTED_BY_LOCALE = """
    SELECT table_name, string_agg(format('ALTER %%I TYPE text COLLATE "C"', column_name), ', ')
    FROM information_schema.columns
    WHERE table_schema = current_schema() AND data_type = 'text' AND collation_name IS NULL
        AND table_name = ANY(%s)
    GROUP BY table_name
"""


def engine_for(address: str) -> Engine:
    url = _parsed(address)
    if not (find_spec("psycopg") and find_spec("nats")):
        raise Refused(
            verbatim('--database needs the cluster extra. Install it from the source with: pip install ".[cluster]"')
        )
    engine = create_engine(
        url.set(drivername="postgresql+psycopg", query={**PATIENCE, **url.query, "client_encoding": "utf8"}),
        pool_size=CONNECTIONS,
        pool_pre_ping=True,
        hide_parameters=True,
    )
    event.listen(engine, "connect", _configure)
    return engine


def name_of(url: URL) -> str:
    """Returns the address without any password, which may also be among the options."""
    return "the database" + (f" {url.database}" if url.database else "") + (f" on {url.host}" if url.host else "")


def sort_text_by_bytes(connection: Connection) -> None:
    """Makes text sort as in SQLite and Python. Pages of games are merged in Python, so another order loses some."""
    for table, changes in connection.exec_driver_sql(_SORTED_BY_LOCALE, (list(metadata.tables),)).all():
        connection.exec_driver_sql(f'ALTER TABLE "{table}" {changes}')


def _parsed(address: str) -> URL:
    try:
        url = make_url(address.strip())
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.drivername not in ("postgresql", "postgres", "postgresql+psycopg"):
        raise Refused(verbatim("--database takes an address such as postgresql://user:password@host/name."))
    # Part of the password would be taken for the host or the name, and be shown in the error.
    if address.count("@") > 1 or re.search("[?&]password=.*@", address):
        raise Refused(verbatim("In the address for --database, write each @ in a name or a password as %40."))
    return url


def _configure(connection: Any, _record: object) -> None:
    if (encoding := connection.info.parameter_status("server_encoding")) not in ("UTF8", "SQL_ASCII"):
        connection.close()
        raise Refused(
            verbatim(f"This database's encoding is {encoding}, which cannot hold every name. Create one with UTF8.")
        )
    connection.adapters.register_dumper(str, _text_without_nul())
    connection.execute(_DURABLE)
    connection.execute(_SESSION)
    connection.commit()


@cache
def _text_without_nul() -> type:
    """Replaces NUL, which PostgreSQL's text cannot hold, so that a look-up finds nothing, as it does in SQLite."""
    from psycopg.abc import Buffer
    from psycopg.types.string import StrDumperUnknown

    class Dumper(StrDumperUnknown):
        def dump(self, obj: str) -> Buffer | None:
            return obj.replace("\0", "\N{REPLACEMENT CHARACTER}").encode()

    return Dumper
