"""Putting a backup in place of a club. What it replaces is kept, and a refusal or a fault changes nothing."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, Engine, select

from flagfall.refusal import Refused
from flagfall.store import backups, seal, sqlite, vacancy
from flagfall.store.backups import Contents
from flagfall.store.copying import copy_club
from flagfall.store.database import explained, name_of, reading, writing_at_length
from flagfall.store.folder import FILE_NAME, locked, make_folder
from flagfall.store.opening import engine_for, stored_format
from flagfall.store.schema import FORMAT, format_of, migrate
from flagfall.store.tables import metadata

OCCASION = "before-restore"
STOP_FIRST = "A Flagfall server is using {}. Stop it first."


class Restored(NamedTuple):
    contents: Contents
    kept: Path | None
    """What was there before."""


def into_folder(backup: Path, folder: Path) -> Restored:
    path, engine = folder / FILE_NAME, engine_for(folder, None)
    with (
        locked(folder, STOP_FIRST.format(folder)),
        explained(f"Cannot restore to {folder}"),
        prepared(backup, folder) as draft,
    ):
        contents = backups.contents_of(sqlite.onlooker(draft))
        try:
            kept = backups.keep(engine, folder, OCCASION) if stored_format(engine) else None
        except sqlite.Damaged:
            kept = _set_aside(path)
        try:
            if path.exists():
                # Through SQLite, since a command such as `flagfall token` may have the file open.
                sqlite.copy_pages(sqlite.onlooker(draft), engine)
            else:
                for stale in sqlite.files_of(path):
                    stale.unlink(missing_ok=True)
                backups.put_in_place(draft, path)
        finally:
            engine.dispose()
    return Restored(contents, kept)


def into_postgres(backup: Path, engine: Engine, folder: Path, *, must_be_empty: bool = False) -> Restored:
    name, kept = name_of(engine), None
    make_folder(folder)
    with explained(f"Cannot write to {name}"), prepared(backup, folder) as draft:
        copy, still = sqlite.onlooker(draft), vacancy.watch_nodes(engine)
        contents = backups.contents_of(copy)
        with writing_at_length(engine) as target, reading(copy) as source:
            if found := format_of(target, name):
                if must_be_empty:
                    raise not_empty(engine)
                if vacancy.has_live_node(target, still):
                    raise Refused(STOP_FIRST.format(name))
                kept = backups.keep(engine, folder, OCCASION)
            if found != FORMAT:
                migrate(target)
            # A backup that is under way holds this table, and one that begins now waits for it.
            target.exec_driver_sql("LOCK TABLE players")
            target.exec_driver_sql(f"TRUNCATE {', '.join(metadata.tables)}")
            copy_club(source, target, metadata)
    return Restored(contents, kept)


def not_empty(engine: Engine) -> Refused:
    return Refused(f"There is a club in {name_of(engine)} already. Give an empty database.")


@contextmanager
def prepared(backup: Path, folder: Path) -> Iterator[Path]:
    """A checked copy in `folder`, in today's format. The backup itself is only read."""
    name = str(backup)
    with backups.draft_in(folder) as draft:
        with explained(f"Cannot restore {name}"), sqlite.noticing_damage(name):
            _fetch(backup, draft)
            size = draft.stat().st_size
            with writing_at_length(sqlite.scratch(draft)) as connection:
                sqlite.check_integrity(connection, name)
                if size % connection.exec_driver_sql("PRAGMA page_size").scalar_one():
                    raise sqlite.Damaged(name, "it is cut short")
                if (found := format_of(connection, name)) is None:
                    raise Refused(f"Cannot restore {name}: it is empty.")
                if found != FORMAT:
                    migrate(connection)
                _check_tables(connection, name)
                # The seal would not hold for the club that this becomes.
                connection.exec_driver_sql("PRAGMA application_id = 0")
                connection.exec_driver_sql("PRAGMA user_version = 0")
        yield draft


def _fetch(backup: Path, draft: Path) -> None:
    if sqlite.log_of(backup).exists():
        # A club's own file, whose latest changes are in its log.
        sqlite.copy_pages(sqlite.onlooker(backup), sqlite.scratch(draft))
        return
    shutil.copyfile(backup, draft)
    if seal.is_broken(draft):
        raise Refused(f"Cannot restore {backup}: it has been damaged or cut short since it was made.")


def _check_tables(connection: Connection, name: str) -> None:
    for table in metadata.sorted_tables:
        connection.execute(select(table).limit(0)).all()
    if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise sqlite.Damaged(name, f"{orphan.table} refers to missing {orphan.parent}")


def _set_aside(path: Path) -> Path:
    """As it is, with its log, for whoever may try to recover something from it."""
    kept = backups.new_name(backups.own_folder(path.parent), "damaged")
    # The database goes last, so that a crash here does not leave the folder looking like a new club's.
    for old, new in reversed(list(zip(sqlite.files_of(path), sqlite.files_of(kept), strict=True))):
        if old.exists():
            old.rename(new)
    return kept
