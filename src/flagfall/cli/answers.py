"""Answering one argument, or one line after another from standard input."""

import codecs
import io
import json
import sys
from collections.abc import Callable, Iterator

from flagfall.refusal import Refused
from flagfall.timing.report import Json


def answer(argument: str, ask: Callable[[str], Json], in_words: Callable[[Json], str], *, as_json: bool) -> None:
    show = json.dumps if as_json else in_words
    tolerate_any_text()
    if argument != "-":
        print(show(ask(argument)))
        return
    for line in input_lines():
        try:
            if "\ufffd" in line:
                raise Refused("This line is not UTF-8. Save the file as UTF-8, and try again.")
            text = show(ask(line))
        except Refused as refusal:
            text = json.dumps({"error": str(refusal)})
        print(text, flush=True)


def tolerate_any_text() -> None:
    """A character that the terminal's encoding lacks is printed as a question mark."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def input_lines() -> Iterator[str]:
    """UTF-8 with any line ending, or the UTF-16 that Windows marks as such."""
    stream = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
    encoding = "utf-16" if stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
    for line in io.TextIOWrapper(stream, encoding, errors="replace"):
        yield line.rstrip("\n")


def columns(rows: list[tuple[str, ...]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
