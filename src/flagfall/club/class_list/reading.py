"""From what a teacher pasted or uploaded to the ways in which it can be read."""

from dataclasses import dataclass

from flagfall.club.class_list import workbook
from flagfall.club.class_list.names import names_in
from flagfall.club.class_list.table import Table, split
from flagfall.decoding import decoded
from flagfall.refusal import Refused

LARGEST_FILE_MB = 1
OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file (.xls or .doc), or has a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "a text document (.rtf)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


@dataclass(frozen=True, slots=True)
class Reading:
    label: str
    """The sheet."""
    names: list[str]
    left_out: list[str]


def read_pasted(text: str) -> list[Reading]:
    if not text.strip():
        raise Refused("Paste the pupils' names, or choose a file.")
    return _readings([("Pasted", split(text))])


def read_file(data: bytes) -> list[Reading]:
    """One reading for each sheet with names."""
    if len(data) > LARGEST_FILE_MB * 2**20:
        raise Refused(f"A class list can be at most {LARGEST_FILE_MB} MB. Copy the names and paste them.")
    if not data.strip():
        raise Refused("That file is empty.")
    if data.startswith(b"PK\x03\x04"):
        return _readings([(f"Sheet “{title}”", table) for title, table in workbook.sheets(data)])
    if kind := next((kind for start, kind in OTHER_FILES.items() if data.startswith(start)), None):
        raise Refused(f"That file is {kind}, so Flagfall cannot read it. {workbook.SAVE_AS}")
    text = decoded(data)
    if "\0" in text:
        raise Refused(f"That file holds bytes that are not text, so it is damaged or is not CSV. {workbook.SAVE_AS}")
    if text.lstrip().startswith("<"):
        raise Refused(f"That file is a web page or XML, whatever its name says. {workbook.SAVE_AS}")
    return _readings([("Text", split(text))])


def _readings(tables: list[tuple[str, Table]]) -> list[Reading]:
    readings: list[Reading] = []
    for label, table in tables:
        found = names_in(table)
        if found.names and all(found.names != reading.names for reading in readings):
            readings.append(Reading(label, found.names, found.left_out))
    if not readings:
        raise Refused("No names were found. Put one pupil on each line, or head the column of names with “Name”.")
    return readings
