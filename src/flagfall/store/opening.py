"""Opening the club's database. An older one is backed up, and then upgraded."""

import logging
from contextlib import nullcontext
from pathlib import Path

from sqlalchemy import Connection, Engine

from flagfall.refusal import Refused
from flagfall.store import backups, postgres, sqlite, vacancy
from flagfall.store.database import explained, is_sqlite, name_of, reading, writing_at_length
from flagfall.store.folder import FILE_NAME, check_not_moved, locked, make_folder
from flagfall.store.schema import FORMAT, format_of, migrate

log = logging.getLogger(__name__)

STILL_RUNNING = (
    "This Flagfall must upgrade the club's data, which an older one is still using. Stop every server first."
)


def open_database(folder: Path, address: str | None = None) -> Engine:
    """Opens the PostgreSQL database at `address`, or else the one in `folder`, creating or upgrading it as needed."""
    engine = engine_for(folder, address)
    if not address:
        make_folder(folder)
    try:
        with explained(f"Cannot open {name_of(engine)}"):
            if stored_format(engine) != FORMAT:
                _bring_up_to_date(engine, folder)
    except BaseException:
        engine.dispose()
        raise
    return engine


def engine_for(folder: Path, address: str | None) -> Engine:
    """It has yet to connect."""
    if address:
        return postgres.engine_for(address)
    check_not_moved(folder)
    return sqlite.engine_for(folder / FILE_NAME)


def stored_format(engine: Engine) -> str | None:
    """Finds it out without changing anything."""
    name = name_of(engine)
    if is_sqlite(engine):
        if not Path(name).exists():
            return None
        engine = sqlite.onlooker(Path(name))
    with sqlite.noticing_damage(name), reading(engine) as connection:
        return format_of(connection, name)


def _bring_up_to_date(engine: Engine, folder: Path) -> None:
    still = vacancy.watch_nodes(engine)
    with writing_at_length(engine) as connection:
        # Another process may have done it while this one waited for the lock.
        found = format_of(connection, name_of(engine))
        if found is None:
            if not is_sqlite(engine) and (folder / FILE_NAME).exists():
                raise Refused(
                    f"The club is in {folder}, and {name_of(engine)} is empty. Take the club there with flagfall move,"
                    " or choose another folder with --data to start a new one."
                )
            migrate(connection)
        elif found != FORMAT:
            if vacancy.has_live_node(connection, still):
                raise Refused(STILL_RUNNING)
            with locked(folder, STILL_RUNNING) if is_sqlite(engine) else nullcontext():
                _upgrade(connection, folder, found)


def _upgrade(connection: Connection, folder: Path, found: str) -> None:
    """The caller holds the write lock, so the backup lacks nothing."""
    try:
        kept = backups.keep(connection.engine, folder, "before-upgrade")
    except Refused as refusal:
        raise Refused(f"The club's data was not upgraded, because it must be backed up first. {refusal}") from None
    try:
        migrate(connection)
    except Exception:
        # Nothing has changed, and a service that keeps restarting would fill the disk with copies.
        kept.unlink()
        raise
    log.warning("Upgrading the club's data from format %s to %s. It is backed up in %s", found, FORMAT, kept)
