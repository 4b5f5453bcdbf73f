"""A club's data folder: what lies in it, and who may use it."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from flagfall.refusal import Refused

FILE_NAME = "flagfall.sqlite3"
BACKUPS = "backups"
MOVED = "moved-to-postgresql.txt"


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(folder, error) from None
    if not os.access(folder, os.W_OK):
        raise _unwritable(folder, PermissionError(errno.EACCES, "Permission denied"))


@contextmanager
def locked(folder: Path, if_taken: str) -> Iterator[None]:
    """Keeps out other processes that ask for it. The system drops the lock when the process ends, however it ends."""
    make_folder(folder)
    lock = FileLock(folder / "server.lock", blocking=False, is_singleton=True)
    try:
        lock.acquire()
    except Timeout:
        raise Refused(if_taken) from None
    except OSError as error:
        raise _unwritable(folder, error) from None
    try:
        yield
    finally:
        lock.release()


def check_not_moved(folder: Path) -> None:
    if os.path.exists(folder / MOVED):  # noqa: PTH110 - the method raises for a folder that may not be read
        raise Refused(f"This club has moved to PostgreSQL, so give --database. {folder / MOVED} says more.")


def _unwritable(folder: Path, error: OSError) -> Refused:
    cause = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
    return Refused(f"Cannot write to {folder}: {cause}. Choose another folder with --data.")
