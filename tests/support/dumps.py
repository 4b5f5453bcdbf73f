"""Clubs as each released format stored them, and ways to tell whether data has changed."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import MetaData, select

from flagfall.infra.cluster import lease_queries
from flagfall.infra.db import opening, postgres, restoring, running_nodes, schema, sqlite
from flagfall.infra.db.copying import copy_club
from flagfall.infra.db.folder import FILE_NAME
from flagfall.infra.db.schema import migrate
from flagfall.infra.db.transactions import reading, writing_at_length

DUMPS = sorted(Path(__file__).parents[1].glob("infra/db/formats/*.sql"))
FIRST_RELEASE = DUMPS[0]


def load(folder, dump, *changes, database=None):
    """It stays in the dump's format, also in `database`, which must be empty. Returns where the club is."""
    folder.mkdir(exist_ok=True)
    path = folder / ("dump.sqlite3" if database else FILE_NAME)
    with closing(sqlite3.connect(path)) as file:
        file.executescript(";".join(["PRAGMA synchronous=OFF", dump.read_text(encoding="utf-8"), *changes]))
    if database:
        with (
            engine_at(path) as old,
            engine_at(database) as new,
            reading(old) as source,
            writing_at_length(new) as target,
        ):
            migrate(target, dump.stem)
            copy_club(source, target, _schema(source))
        path.unlink()
    return database or path


@contextmanager
def engine_at(place):
    """For a file or an address. Nothing is upgraded."""
    engine = sqlite.read_only(place) if isinstance(place, Path) else postgres.engine_for(place)
    try:
        yield engine
    finally:
        engine.dispose()


def execute(place, statement):
    with engine_at(place) as engine, engine.begin() as connection:
        connection.exec_driver_sql(statement)


def rows_at(place):
    """By table. It shares no code with what copies them."""
    with engine_at(place) as engine, reading(engine) as connection:
        tables = _schema(connection).tables.items()
        return {name: sorted(map(repr, connection.execute(select(table)))) for name, table in tables}


def files_in(folder):
    """The lock holds nothing, and SQLite's -shm is only an index of the log."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if not path.name.endswith((".lock", "-shm"))}


@contextmanager
def beating(database, monkeypatch):
    """A node that beats whenever somebody waits to see if it will. Afterwards it is as if it had been killed."""
    with engine_at(database) as engine:
        epoch = lease_queries.join(engine, lambda _: [], 0, alone=True)
        monkeypatch.setattr(running_nodes, "sleep", lambda _: lease_queries.renew(engine, epoch, 0))
        yield
    monkeypatch.setattr(running_nodes, "sleep", lambda _: None)


def add_a_format(folder, monkeypatch):
    """Makes the program one migration newer than it is, and returns the number of that format."""
    old, new = schema.FORMAT, f"{int(schema.FORMAT) + 1:04}"
    migrations = shutil.copytree(schema._MIGRATIONS, folder / "migrations")
    (migrations / "versions" / f"{new}_next.py").write_text(
        f"from alembic import op\nrevision, down_revision = {new!r}, {old!r}\n"
        "def upgrade(): op.create_index('ix_next', 'settings', ['name'])\n"
    )
    monkeypatch.setattr(schema, "_MIGRATIONS", migrations)
    for module in (schema, opening, restoring):
        monkeypatch.setattr(module, "FORMAT", new)
    return new


def _schema(connection):
    found = MetaData()
    found.reflect(connection)
    return found
