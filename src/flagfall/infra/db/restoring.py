"""Putting a backup in place of a club. What it replaces is kept, and a refusal or a fault changes nothing."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, Engine, select

from flagfall.i18n import verbatim
from flagfall.infra.db import backups, checksum, running_nodes, sqlite
from flagfall.infra.db.backups import Contents
from flagfall.infra.db.copying import copy_club
from flagfall.infra.db.files import draft_in, put_in_place
from flagfall.infra.db.folder import (
    BEFORE_RESTORE,
    DAMAGED,
    FILE_NAME,
    locked,
    make_contents_private,
    make_folder,
    note_club,
)
from flagfall.infra.db.opening import engine_for, stored_format
from flagfall.infra.db.schema import FORMAT, format_of, migrate
from flagfall.infra.db.tables import metadata
from flagfall.infra.db.transactions import explained, name_of, reading, writing_at_length
from flagfall.rules.refusal import Refused

GARBLED = "Cannot restore {}: it has been damaged, cut short or changed since it was made."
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
        contents = backups.contents_of(sqlite.read_only(draft))
        make_contents_private(folder)
        kept = _keep(engine, path)
        try:
            if path.exists():
                # Through SQLite, since a command such as `flagfall token` may have the file open.
                sqlite.copy_pages(sqlite.read_only(draft), engine)
            else:
                put_in_place(draft, path)
        finally:
            engine.dispose()
        note_club(folder, backup)
    return Restored(contents, kept)


def into_postgres(backup: Path, engine: Engine, folder: Path, *, must_be_empty: bool = False) -> Restored:
    name, kept = name_of(engine), None
    make_folder(folder)
    with explained(f"Cannot write to {name}"), prepared(backup, folder) as draft:
        copy, still = sqlite.read_only(draft), running_nodes.watch_nodes(engine)
        contents = backups.contents_of(copy)
        with writing_at_length(engine) as target, reading(copy) as source:
            if found := format_of(target, name):
                if must_be_empty:
                    raise not_empty(engine)
                if running_nodes.has_live_node(target, still):
                    raise Refused(verbatim(STOP_FIRST.format(name)))
                kept = backups.keep(engine, folder, BEFORE_RESTORE)
            if found != FORMAT:
                migrate(target)
            # A backup that is under way holds this table, and one that begins now waits for it.
            target.exec_driver_sql("LOCK TABLE players")
            target.exec_driver_sql(f"TRUNCATE {', '.join(metadata.tables)}")
            copy_club(source, target, metadata)
    return Restored(contents, kept)


def not_empty(engine: Engine) -> Refused:
    return Refused(verbatim(f"There is a club in {name_of(engine)} already. Give an empty database."))


@contextmanager
def prepared(backup: Path, folder: Path) -> Iterator[Path]:
    """Gives a checked copy in `folder`, in today's format. The backup itself is only read."""
    name = str(backup)
    with draft_in(folder) as draft:
        with explained(f"Cannot restore {name}"), sqlite.noticing_damage(name):
            is_backup = checksum.is_required(backup)
            if is_backup or not sqlite.log_of(backup).exists():
                shutil.copyfile(backup, draft)
            else:
                # A club's own file, whose latest changes are in its log.
                sqlite.copy_pages(sqlite.read_only(backup), sqlite.scratch(draft))
            is_garbled = is_backup and not checksum.matches(draft)
            if is_garbled and checksum.is_marked(draft):
                raise Refused(verbatim(GARBLED.format(name)))
            with writing_at_length(sqlite.scratch(draft)) as connection:
                sqlite.check_integrity(connection, name)
                if (found := format_of(connection, name)) is None:
                    raise Refused(verbatim(f"Cannot restore {name}: it is empty."))
                # Without its mark it may be any kind of file, which the checks above describe better.
                if is_garbled:
                    raise Refused(verbatim(GARBLED.format(name)))
                if found != FORMAT:
                    migrate(connection)
                _check_tables(connection, name)
                # The checksum would not hold for the club that this becomes.
                connection.exec_driver_sql("PRAGMA application_id = 0")
                connection.exec_driver_sql("PRAGMA user_version = 0")
        yield draft


def _check_tables(connection: Connection, name: str) -> None:
    for table in metadata.sorted_tables:
        connection.execute(select(table).limit(0)).all()
    if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise sqlite.Damaged(name, f"{orphan.table} refers to missing {orphan.parent}")


def _keep(engine: Engine, path: Path) -> Path | None:
    """Saves whatever is there now, be it a club or only the remains of one."""
    with suppress(sqlite.Damaged):
        if stored_format(engine):
            return backups.keep(engine, path.parent, BEFORE_RESTORE)
    if any(file.exists() and file.stat().st_size for file in sqlite.files_of(path)):
        return _set_aside(path)
    for file in sqlite.files_of(path):
        file.unlink(missing_ok=True)
    return None


def _set_aside(path: Path) -> Path:
    """Moves the database away unchanged, with its log, for whoever may try to recover something from it."""
    kept = backups.new_name(backups.own_folder(path.parent), DAMAGED)
    for old, new in zip(sqlite.files_of(path), sqlite.files_of(kept), strict=True):
        if old.exists():
            old.rename(new)
    return kept
