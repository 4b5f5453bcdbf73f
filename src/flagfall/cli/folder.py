"""A club's data folder, as the commands open it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine

from flagfall.club.accounts import enrolment
from flagfall.i18n import verbatim
from flagfall.infra.db import settings
from flagfall.infra.db.folder import locked
from flagfall.infra.db.opening import open_database
from flagfall.infra.db.transactions import explained, name_of, writing
from flagfall.infra.rooms.timekeeper import wall_ms
from flagfall.rules.refusal import Refused


def only_server(folder: Path) -> AbstractContextManager[None]:
    advice = "Stop it first, or choose another folder with --data."
    return locked(folder, f"Another Flagfall server is already using {folder}. {advice}")


@contextmanager
def opened_club(folder: Path, database: str | None = None, *, to_serve: bool = False) -> Iterator[Engine]:
    engine = open_database(folder, database, to_serve=to_serve)
    try:
        with changing(engine) as connection:
            enrolment.found_club(connection, wall_ms())
        yield engine
    finally:
        engine.dispose()


@contextmanager
def changing(engine: Engine) -> Iterator[Connection]:
    with explained(f"Cannot write to {name_of(engine)}"), engine.connect() as connection, writing(connection):
        yield connection


def new_organiser_link(connection: Connection) -> str:
    address = settings.get(connection, settings.LOCAL_ADDRESS)
    if address is None:
        raise Refused(verbatim("No club has run here yet. Start one with flagfall serve, which prints a link."))
    code = enrolment.issue_code(connection, enrolment.FOUNDER, wall_ms(), enrolment.LINK_CODE)
    return f"{address}/organiser/enter?code={code}"
