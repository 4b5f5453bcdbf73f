"""The text of a file as people save it: plain or compressed, in any usual encoding."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

from flagfall.i18n import Message, msg, verbatim
from flagfall.infra.decoding import decoded_blocks
from flagfall.rules.refusal import Refused

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

STANDARD_INPUT = "-"
BLOCK_BYTES = 1 << 16
GZIP_MARK = b"\x1f\x8b"
# The second is a skippable frame, with which pzstd, and so Lichess, begins an archive.
ZSTD_MARKS = (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")
OTHER_ARCHIVES = {b"PK\x03\x04": "zip", b"BZh": "bzip2", b"\xfd7zXZ": "xz", b"7z\xbc\xaf": "7z", b"Rar!": "RAR"}


class Source:
    """One file, or standard input. Its kind is told by its content, never by its name."""

    def __init__(self, path: str) -> None:
        self._path = path
        self.name = "standard input" if path == STANDARD_INPUT else path
        self.called = verbatim(self.name)
        """How a refusal of its contents names it."""
        self.damage: Message | None = None
        """Why the text ended before the file did."""
        self.is_empty = False
        """Whether it has turned out to hold neither a game nor any other text."""
        self.bytes_read = 0
        self.size: int | None = None
        """None for a pipe, which can be read only once."""
        if path != STANDARD_INPUT:
            try:
                size = Path(path).stat().st_size
            except OSError as error:
                raise self._unreadable(error) from None
            if Path(path).is_file() or Path(path).is_dir():
                self.size = size

    def blocks(self) -> Iterator[str]:
        """The text from its start, with every line ending as a line feed."""
        return decoded_blocks(self._bytes())

    def _bytes(self) -> Iterator[bytes]:
        self.damage = None
        with self._open() as file:
            try:
                stream = self._unpacked(file)
                # Unlike read, read1 hands over all that precedes a fault.
                while block := stream.read1(BLOCK_BYTES):
                    self.bytes_read = file.tell() if self.size else 0
                    yield block
            except EOFError:
                self.damage = msg("the archive is cut short")
            except (gzip.BadGzipFile, zlib.error, zstd.ZstdError):
                self.damage = msg("the archive is damaged")
            except OSError as error:
                raise self._unreadable(error) from None

    def _open(self) -> io.BufferedReader:
        try:
            if self._path == STANDARD_INPUT:
                return io.BufferedReader(io.FileIO(0, closefd=False))
            return Path(self._path).open("rb")
        except OSError as error:
            raise self._unreadable(error) from None

    def _unpacked(self, file: io.BufferedReader) -> io.BufferedIOBase:
        start = file.peek(8)
        if start.startswith(GZIP_MARK):
            return gzip.GzipFile(fileobj=file)
        if start.startswith(ZSTD_MARKS):
            window = zstd.DecompressionParameter.window_log_max
            return zstd.ZstdFile(file, options={window: window.bounds()[1]})
        for mark, kind in OTHER_ARCHIVES.items():
            if start.startswith(mark):
                raise Refused(
                    msg(
                        "{name} is a {kind} archive. Unpack it first: only .gz and .zst are read directly.",
                        name=self.called,
                        kind=kind,
                    )
                )
        return file

    def _unreadable(self, error: OSError) -> Refused:
        return Refused(verbatim(f"Cannot read {self.name}: {error.strerror}."))
