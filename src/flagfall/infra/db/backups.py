"""Making backups. Whichever database a club runs on, its backup is one SQLite file in the club's own format."""

import time
from itertools import count
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Engine, MetaData, text
from sqlalchemy.exc import DBAPIError

from flagfall.infra.db import checksum, postgres, sqlite
from flagfall.infra.db.copying import copy_club
from flagfall.infra.db.files import draft_in, put_in_place
from flagfall.infra.db.folder import BACKUPS, make_contents_private, make_folder
from flagfall.infra.db.schema import format_of, migrate
from flagfall.infra.db.transactions import explained, is_sqlite, name_of, reading, writing_at_length


class Contents(NamedTuple):
    players: int
    """Without the house's."""
    arenas: int
    games: int
    moves: int


def write(engine: Engine, path: Path) -> Contents:
    """Backs up the club as of one moment, holding up no writer. `path` appears whole and checked, or not at all."""
    name = name_of(engine)
    with explained(f"Cannot write the backup {path}"), draft_in(path.parent) as draft, sqlite.noticing_damage(name):
        if is_sqlite(engine):
            with sqlite.read_only(Path(name)).connect() as connection:
                connection.exec_driver_sql("VACUUM INTO ?", (str(draft),))
        else:
            _copy_from_postgres(engine, sqlite.scratch(draft))
        checksum.add(draft)
        copy = sqlite.read_only(draft)
        with copy.connect() as connection:
            sqlite.check_integrity(connection, name)
        contents = contents_of(copy)
        put_in_place(draft, path)
    return contents


def keep(engine: Engine, folder: Path, occasion: str) -> Path:
    """Makes a backup in the club's own folder."""
    path = new_name(own_folder(folder), occasion)
    write(engine, path)
    return path


def own_folder(folder: Path) -> Path:
    make_folder(folder)
    make_folder(folder / BACKUPS)
    make_contents_private(folder)
    return folder / BACKUPS


def new_name(folder: Path, occasion: str) -> Path:
    stem = f"{occasion}-{time.strftime('%Y-%m-%d-%H%M%S')}"
    paths = (folder / f"{stem}{f'_{n}' if n > 1 else ''}.sqlite3" for n in count(1))
    return next(path for path in paths if not path.exists())


def contents_of(engine: Engine) -> Contents:
    """Counts what a club holds, whatever its format."""
    counted = ("players WHERE kind != 'house'", "arenas", "games", "moves")
    with reading(engine) as connection:
        return Contents(*(connection.execute(text(f"SELECT count(*) FROM {rows}")).scalar_one() for rows in counted))


def is_of_another_club(path: Path, engine: Engine) -> bool:
    """Whether `path` holds a club other than the one in `engine`."""
    try:
        other = _founded_at(sqlite.read_only(path))
    except (DBAPIError, UnicodeDecodeError):
        return False
    own = sqlite.read_only(Path(name_of(engine))) if is_sqlite(engine) else engine
    return other is not None and other != _founded_at(own)


def _founded_at(engine: Engine) -> int | None:
    """The millisecond tells clubs apart in every format, and stays the same through a restore or a move."""
    with reading(engine) as connection:
        instant: int | None = connection.scalar(text("SELECT created_at FROM players WHERE id = 'organiser'"))
    return instant


def _copy_from_postgres(engine: Engine, copy: Engine) -> None:
    with reading(engine) as source, writing_at_length(copy) as target:
        source.exec_driver_sql(postgres.NO_HURRY)
        # Before the first query fixes the moment: a table that a restore empties is empty at earlier moments too.
        source.exec_driver_sql("LOCK TABLE players IN ACCESS SHARE MODE")
        found = format_of(source, name_of(engine))
        assert found
        migrate(target, found)
        schema = MetaData()
        schema.reflect(target)
        copy_club(source, target, schema)
