"""Moving a club from its folder to PostgreSQL: a backup, restored there, and a note in place of the old file."""

from pathlib import Path

from sqlalchemy import Engine

from flagfall.i18n import verbatim
from flagfall.infra.db import backups, restoring, sqlite
from flagfall.infra.db.files import write_note
from flagfall.infra.db.folder import BACKUPS, BEFORE_MOVE, FILE_NAME, MOVED, locked
from flagfall.infra.db.opening import stored_format
from flagfall.infra.db.restoring import Restored
from flagfall.infra.db.transactions import explained, name_of
from flagfall.rules.refusal import Refused

NOTE = """\
This club has moved to PostgreSQL: {name}.
Give each flagfall command --database, or set FLAGFALL_DATABASE.
The club as it was then is in {backups}/{kept}.
If {file} is still here, the move was interrupted: run it again.

To come back to this folder:
1. Stop every server, and run flagfall backup with --database.
2. Delete this note.
3. Run flagfall restore on that backup, without --database.
"""


def move_club(folder: Path, target: Engine) -> Restored:
    path, note, name = folder / FILE_NAME, folder / MOVED, name_of(target)
    source = sqlite.engine_for(path)
    with explained(f"Cannot open {path}"):
        if stored_format(source) is None:
            raise Refused(
                verbatim(f"The club has moved already: see {note}.")
                if note.exists()
                else verbatim(f"No club is in {folder}.")
            )
    with explained(f"Cannot open {name}"):
        if stored_format(target):
            raise restoring.not_empty(target)
    with locked(folder, restoring.STOP_FIRST.format(folder)), explained(f"Cannot write to {folder}"):
        kept = backups.new_name(backups.own_folder(folder), BEFORE_MOVE)
        try:
            # First, so that there are never two clubs to go on with, even after a crash.
            write_note(note, NOTE.format(name=name, file=FILE_NAME, backups=BACKUPS, kept=kept.name))
            backups.write(source, kept)
            contents, _ = restoring.into_postgres(kept, target, folder, must_be_empty=True)
        except BaseException:
            note.unlink(missing_ok=True)
            kept.unlink(missing_ok=True)
            raise
        for file in sqlite.files_of(path):
            file.unlink(missing_ok=True)
    return Restored(contents, kept)
