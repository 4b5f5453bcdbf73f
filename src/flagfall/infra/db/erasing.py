"""Making sure that a name which has been erased or changed is gone from the files, and not only from the tables.

SQLite overwrites a deleted row with zeros. That leaves the earlier states of its page in the log, copies in the unused
parts of pages that it has moved through, and the backups that Flagfall made without being asked.
"""

import logging
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Connection, Engine

from flagfall.infra.db import checksum, sqlite
from flagfall.infra.db.files import draft_in, put_in_place
from flagfall.infra.db.folder import BACKUPS, BEFORE_MOVE, BEFORE_UPGRADE
from flagfall.infra.db.transactions import explained, reading
from flagfall.rules.refusal import Refused

log = logging.getLogger(__name__)

_ERASURES = (
    "UPDATE OF real_name, card_code ON members",
    "DELETE ON members WHEN old.real_name IS NOT NULL",
    "UPDATE OF name ON players",
)
_REAL_NAMES = "SELECT id, real_name FROM players LEFT JOIN members ON player_id = id AND real_name IS NOT NULL"


def notice_erasures(connection: Connection, notify: Callable[[], None]) -> None:
    """Calls `notify` from inside any statement on this connection that erases or changes a name or a card."""
    driver = sqlite.driver_of(connection)
    driver.create_function("note_erasure", 0, notify)
    for n, erasure in enumerate(_ERASURES):
        driver.execute(
            f"CREATE TEMP TRIGGER IF NOT EXISTS erasure_{n} AFTER {erasure} BEGIN SELECT note_erasure(); END"
        )


def rewrite_members(connection: Connection) -> None:
    """Moves the table of real names to fresh pages, inside the caller's transaction. SQLite zeroes the old ones."""
    rows = [tuple(row) for row in connection.exec_driver_sql("SELECT * FROM members ORDER BY rowid")]
    connection.exec_driver_sql("DELETE FROM members")
    if rows:
        connection.exec_driver_sql(f"INSERT INTO members VALUES ({', '.join('?' * len(rows[0]))})", rows)


def erase_from_automatic_backups(engine: Engine, folder: Path) -> None:
    """Gives the pupils in the backups from before an upgrade or a move the real names that they have now, or none.

    Such a backup keeps its format and its date, and is replaced whole or not at all. A fault is only logged.
    """
    for occasion in (BEFORE_UPGRADE, BEFORE_MOVE):
        for path in (folder / BACKUPS).glob(f"{occasion}-*.sqlite3"):
            try:
                with explained(f"Cannot erase pupils' names from {path}"), sqlite.noticing_damage(path):
                    _erase_from(path, _real_names(engine))
            except Refused as refusal:
                log.warning("%s", refusal)


def _erase_from(path: Path, names: dict[str, str | None]) -> None:
    kept = _real_names(sqlite.read_only(path))
    changes = [(names[pupil], pupil) for pupil, name in kept.items() if name and names.get(pupil, name) != name]
    if not changes:
        return
    with draft_in(path.parent) as draft:
        shutil.copyfile(path, draft)
        if not checksum.matches(draft):
            raise sqlite.Damaged(path, "its checksum is wrong")
        with sqlite.scratch(draft).connect() as connection:
            connection.exec_driver_sql(
                "UPDATE members SET real_name = ? WHERE player_id = ? AND real_name IS NOT NULL", changes
            )
            connection.exec_driver_sql("UPDATE members SET card_code = NULL WHERE real_name IS NULL")
            connection.exec_driver_sql("VACUUM")
        checksum.add(draft)
        made = path.stat()
        os.utime(draft, (made.st_atime, made.st_mtime))
        put_in_place(draft, path)


def _real_names(engine: Engine) -> dict[str, str | None]:
    """Returns every player's real name, by id."""
    with reading(engine) as connection:
        return {row.id: row.real_name for row in connection.exec_driver_sql(_REAL_NAMES)}
