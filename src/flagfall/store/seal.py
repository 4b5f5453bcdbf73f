"""A checksum inside a backup, since SQLite cannot tell when a stored name or rating has been garbled.

It lies in two fields that SQLite's header leaves to applications, so the backup stays an ordinary database. One field
is tied to SQLite's count of changes: a backup that has since been used or edited is merely unsealed, not damaged.
"""

import zlib
from pathlib import Path
from typing import BinaryIO

HEADER_BYTES = 100
CHANGES, CHECKSUM, MARK = slice(24, 28), slice(60, 64), slice(68, 72)
OURS = int.from_bytes(b"Flag")


def seal(path: Path) -> None:
    with path.open("r+b") as file:
        header = bytearray(file.read(HEADER_BYTES))
        header[MARK] = _mark(header)
        header[CHECKSUM] = _checksum(header, file)
        file.seek(0)
        file.write(header)


def is_broken(path: Path) -> bool:
    with path.open("rb") as file:
        header = bytearray(file.read(HEADER_BYTES))
        return header[MARK] == _mark(header) and header[CHECKSUM] != _checksum(header, file)


def _mark(header: bytearray) -> bytes:
    return (OURS ^ int.from_bytes(header[CHANGES])).to_bytes(4)


def _checksum(header: bytearray, rest: BinaryIO) -> bytes:
    checksum = zlib.crc32(header[: CHECKSUM.start] + header[CHECKSUM.stop :])
    while block := rest.read(1 << 20):
        checksum = zlib.crc32(block, checksum)
    return checksum.to_bytes(4)
