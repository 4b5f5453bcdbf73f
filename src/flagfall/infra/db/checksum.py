"""A checksum inside a backup, since SQLite cannot tell when a stored name or rating has been garbled.

It lies in two fields that SQLite's header leaves to applications, so the backup stays an ordinary database.
"""

import zlib
from pathlib import Path
from typing import BinaryIO

from flagfall.infra.db.folder import FILE_NAME
from flagfall.infra.db.sqlite import HEADER_BYTES, header_of, keeps_a_log

CHANGES, CHECKSUM, MARK = slice(24, 28), slice(60, 64), slice(68, 72)
OURS = int.from_bytes(b"Flag")


def add(path: Path) -> None:
    """Writes a checksum of the whole file into its header, with a mark that says it is there."""
    with path.open("r+b") as file:
        header = bytearray(file.read(HEADER_BYTES))
        header[MARK] = _mark(header)
        header[CHECKSUM] = _checksum(header, file)
        file.seek(0)
        file.write(header)


def matches(path: Path) -> bool:
    """Whether the file has a checksum, and every byte is as it was when that was added."""
    with path.open("rb") as file:
        header = bytearray(file.read(HEADER_BYTES))
        return header[CHECKSUM] == _checksum(header, file)


def is_marked(path: Path) -> bool:
    """Whether the header says that the file is a backup, which has not been used as a database since."""
    header = header_of(path)
    return header[MARK] == _mark(header)


def is_required(path: Path) -> bool:
    """True unless the file is a club's own database, which has no checksum.

    That takes two signs out of three, so that no damage to one part of a backup's header can excuse it from the check.
    """
    header = header_of(path)
    signs = path.name == FILE_NAME, keeps_a_log(header), not any(header[CHECKSUM] + header[MARK])
    return sum(signs) < 2


def _mark(header: bytes | bytearray) -> bytes:
    return (OURS ^ int.from_bytes(header[CHANGES])).to_bytes(4)


def _checksum(header: bytearray, rest: BinaryIO) -> bytes:
    checksum = zlib.crc32(header[: CHECKSUM.start] + header[CHECKSUM.stop :])
    while block := rest.read(1 << 20):
        checksum = zlib.crc32(block, checksum)
    return checksum.to_bytes(4)
