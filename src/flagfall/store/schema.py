"""Telling a database's format, and bringing it to today's."""

import re
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from flagfall.refusal import Refused
from flagfall.store import postgres
from flagfall.store.database import is_sqlite

FORMAT = "0010"
_MIGRATIONS = Path(__file__).with_name("migrations")
_IN_EVERY_FORMAT = {"players", "games", "moves", "arenas"}


def format_of(connection: Connection, name: str) -> str | None:
    """None for an empty database. Refuses one that this version must leave alone, and calls it `name`."""
    tables = set(inspect(connection).get_table_names())
    if not tables:
        return None
    found = str(
        connection.scalar(text("SELECT version_num FROM alembic_version")) if "alembic_version" in tables else ""
    )
    if re.fullmatch("[0-9]{4}", found):
        if found > FORMAT:
            raise Refused(f"Cannot open {name}: a newer Flagfall wrote it (format {found}). Upgrade Flagfall first.")
        if tables >= _IN_EVERY_FORMAT and (found == FORMAT or any(_MIGRATIONS.glob(f"versions/{found}_*.py"))):
            return found
    raise Refused(f"Cannot open {name}: it was not made by Flagfall.")


def migrate(connection: Connection, to: str = FORMAT) -> None:
    """Upgrades inside the caller's transaction, so that it happens whole or not at all."""
    # Imported here because it takes longer than all the rest of an ordinary start.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, to)
    if not is_sqlite(connection):
        postgres.sort_text_by_bytes(connection)
