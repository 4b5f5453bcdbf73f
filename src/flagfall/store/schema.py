"""Bringing a database to today's format."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from flagfall.refusal import Refused

FORMAT = "0010"


def migrate(connection: Connection) -> None:
    """Upgrades inside the caller's transaction, so that it happens whole or not at all."""
    inspector, found = inspect(connection), None
    if inspector.has_table("alembic_version"):
        found = connection.scalar(text("SELECT version_num FROM alembic_version"))
    elif inspector.get_table_names():
        raise Refused("The database in this folder was not made by Flagfall. Choose another folder with --data.")
    if found == FORMAT:
        return
    if found is not None and found > FORMAT:
        raise Refused(f"This data was written by a newer Flagfall (format {found}). Upgrade Flagfall to open it.")
    # Imported here because it takes longer than all the rest of an ordinary start.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, FORMAT)
