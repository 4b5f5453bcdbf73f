"""Telling a database's format, and bringing it to today's."""

import re
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from flagfall.i18n import verbatim
from flagfall.infra.db import postgres
from flagfall.infra.db.transactions import is_sqlite
from flagfall.rules.refusal import Refused

FIRST_FORMAT = "0010"
"""No earlier format was released."""
_MIGRATIONS = Path(__file__).with_name("migrations")
FORMAT = max(path.name[:4] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
"""Today's format, which is the number of the latest migration."""
_IN_EVERY_FORMAT = {"players", "games", "moves", "arenas"}


def format_of(connection: Connection, name: str) -> str | None:
    """Returns the format, or None if the database is empty. Refuses, by `name`, one that it must leave alone."""
    tables = set(inspect(connection).get_table_names())
    if not tables:
        return None
    found = str(
        connection.scalar(text("SELECT version_num FROM alembic_version")) if "alembic_version" in tables else ""
    )
    if re.fullmatch("[0-9]{4}", found):
        if found > FORMAT:
            raise Refused(
                verbatim(f"Cannot open {name}: a newer Flagfall wrote it (format {found}). Upgrade Flagfall first.")
            )
        if tables >= _IN_EVERY_FORMAT:
            if found < FIRST_FORMAT:
                raise Refused(
                    verbatim(
                        f"Cannot open {name}: its format, {found}, is from before Flagfall's first release."
                        f" This Flagfall opens format {FIRST_FORMAT} and later."
                    )
                )
            return found
    raise Refused(verbatim(f"Cannot open {name}: it was not made by Flagfall."))


def migrate(connection: Connection, to: str = "head") -> None:
    """Upgrades inside the caller's transaction, so that it happens whole or not at all."""
    # Imported here because it takes longer than all the rest of an ordinary start.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, to)
    if not is_sqlite(connection):
        postgres.sort_text_by_bytes(connection)
