"""A club's data folder, as the commands open it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from flagfall.club import enrolment
from flagfall.live.timekeeper import wall_ms
from flagfall.refusal import Refused
from flagfall.store import settings
from flagfall.store.database import cause_of, make_folder, name_of, open_database, unwritable, writing


@contextmanager
def only_server(folder: Path) -> Iterator[None]:
    """The system drops the lock when the process ends, however it ends."""
    make_folder(folder)
    lock = FileLock(folder / "server.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise Refused(
            f"Another Flagfall server is already using {folder}. Stop it first, or choose another folder with --data."
        ) from None
    except OSError as error:
        raise unwritable(folder, error) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def opened_club(folder: Path, database: str | None = None) -> Iterator[Engine]:
    engine = open_database(folder, database)
    try:
        with changing(engine) as connection:
            enrolment.found_club(connection, wall_ms())
        yield engine
    finally:
        engine.dispose()


@contextmanager
def changing(engine: Engine) -> Iterator[Connection]:
    try:
        with engine.connect() as connection, writing(connection):
            yield connection
    except DBAPIError as error:
        raise Refused(f"Cannot write to {name_of(engine)}: {cause_of(error)}.") from None


def new_organiser_link(connection: Connection) -> str:
    address = settings.get(connection, settings.LOCAL_ADDRESS)
    if address is None:
        raise Refused("No club has run in this folder yet. Start one with flagfall serve, which prints a link.")
    code = enrolment.issue_code(connection, enrolment.FOUNDER, wall_ms(), enrolment.LINK_CODE)
    return f"{address}/organiser/enter?code={code}"
