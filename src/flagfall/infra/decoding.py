"""The one place that turns the bytes of a user's file into text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator

ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "iso8859-9", "cp1255", "cp1256", "cp1257", "cp1258", "cp874"),
    *("cp932", "gb18030", "big5hkscs", "cp949", "mac-roman", "cp850"),
)
"""What Windows, Excel and old Macs save. Rarer encodings would only be wrong guesses for a short file."""


def decoded(data: bytes) -> str:
    """The text of a whole file. Bytes that its encoding lacks become U+FFFD."""
    return data.decode(_encoding(data), "replace")


def decoded_blocks(blocks: Iterable[bytes]) -> Iterator[str]:
    """The text of a stream as it arrives, with every line ending as a line feed.

    The first block that holds more than ASCII settles the encoding for the rest.
    """
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    decoder = None
    for block in blocks:
        if not decoder and (not block.isascii() or b"\0" in block):
            decoder = codecs.getincrementaldecoder(_encoding(block))("replace")
        yield newlines.decode(decoder.decode(block) if decoder else block.decode("ascii"))
    yield newlines.decode(decoder.decode(b"", final=True) if decoder else "", final=True)


def _encoding(data: bytes) -> str:
    import chardet  # Slow to import, and ASCII streams never need it.

    # Dates, headings and moves would drown the few names that tell one code page from another.
    # The last word keeps its space, since chardet weighs pairs of bytes, but gains none, since it may be cut short.
    words = (word for word in re.findall(rb"[^\s;,]+[\s;,]?", data) if not word.isascii())
    sample = data if b"\0" in data else re.sub(rb"[\s;,]", b" ", b"".join(words))
    found = chardet.detect(sample, prefer_superset=True, compat_names=False, include_encodings=ENCODINGS)
    return found["encoding"] or "utf-8"
