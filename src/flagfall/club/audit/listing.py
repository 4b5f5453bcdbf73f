"""The wrong results as a table, CSV or JSON, a game at a time. Text from a file stays text in each."""

import json
from collections.abc import Iterable
from dataclasses import asdict, fields

from rich.cells import cell_len

from flagfall.club.audit.outcomes import WrongResult
from flagfall.club.audit.run import Place
from flagfall.infra.plain_text import csv_row, printable

FIELDS = ("file", "game", *(field.name for field in fields(WrongResult)))
COLUMN_WIDTHS = {"Game": 9, "White": 20, "Black": 20, "Flagged": 7, "Recorded": 8, "Should be": 0}


def table_heading(file: str) -> str:
    return f"{printable(file)}\n{_table_row(COLUMN_WIDTHS)}"


def table_entry(place: Place, wrong: WrongResult) -> str:
    cells = (str(place.number), wrong.white, wrong.black, wrong.flagged.title(), wrong.recorded, wrong.result)
    where = ", ".join(each for each in (wrong.event, wrong.site, wrong.date) if each.strip("?.-"))
    indent = " " * (COLUMN_WIDTHS["Game"] + 2)
    notes = [indent + printable(note) for note in (where, wrong.fen, wrong.reason) if note]
    return "\n".join([_table_row(cells), *notes])


def csv_heading() -> str:
    return ",".join(FIELDS)


def csv_entry(place: Place, wrong: WrongResult) -> str:
    can_mate = "" if wrong.can_mate is None else json.dumps(wrong.can_mate)
    values = _values(place, wrong) | {"can_mate": can_mate, "line": " ".join(wrong.line)}
    return csv_row(values.values())


def json_entry(place: Place, wrong: WrongResult) -> str:
    return json.dumps(_values(place, wrong))


def _values(place: Place, wrong: WrongResult) -> dict[str, object]:
    return {"file": place.file, "game": place.number, **asdict(wrong)}


def _table_row(cells: Iterable[str]) -> str:
    sized = zip(map(printable, cells), COLUMN_WIDTHS.values(), strict=True)
    return "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in sized)
