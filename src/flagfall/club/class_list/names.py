"""Finding the names in a table."""

import re
import unicodedata
from dataclasses import dataclass

from flagfall.club.class_list.table import Table
from flagfall.club.class_list.words import Heading, heading_of, is_other_fact, is_title

ROWS_ABOVE_HEADINGS = 15
NUMBERING = re.compile(r"^(\d{1,3}\s*[.):-]?|[-•])\s*(?=[^\W\d])")
AFTER_A_NAME = re.compile(r"[\s,(<-]+(\S+@\S+|\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|\d{5,})\)?(?!\w).*")
DECORATION = re.compile("[*\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]\u200d?")
PUNCTUATION = " -.,'\"()`\u00b4\u2018\u2019\u201c\u201d\u2010\u2011\u2013\u00b7\u30fb\u200c\u200d"


@dataclass(frozen=True, slots=True)
class Found:
    names: list[str]
    left_out: list[str]
    """Rows that were not taken for pupils, other than the headings."""


def names_in(table: Table) -> Found:
    if len(table) == 1 and len(table[0]) > 2 and all(map(_name, filter(None, table[0]))):
        table = [[cell] for cell in table[0] if cell]
    top = _heading_row(table)
    above, rows = ([], table) if top is None else (table[:top], table[top + 1 :])
    columns = [] if top is None else _headed_columns(table[top], rows)
    if not columns:
        start = _first_pupil(rows)
        above, rows = above + rows[:start], rows[start:]
        columns = _guessed_columns(rows)
    names, left_out = [], list(above)
    for row in rows:
        cells = [row[column] for column in columns if row[column]]
        # Beside a first name, "Page" and "Male" are last names.
        parts = list(map(_name if len(cells) == 1 else _spelled_name, cells))
        if top is not None and row == table[top]:
            continue  # Printed lists repeat their headings on each page.
        if parts and all(parts):
            names.append(" ".join(parts))
        else:
            left_out.append(row)
    return Found(names, [" ".join(filter(None, row)) for row in left_out])


def _name(cell: str) -> str:
    """The name in a cell, first name first, or nothing if the cell holds something else."""
    return "" if is_title(cell) or is_other_fact(cell) else _spelled_name(cell)


def _spelled_name(cell: str) -> str:
    text = AFTER_A_NAME.sub("", NUMBERING.sub("", DECORATION.sub("", cell).strip())).strip(" ,")
    letters = re.sub(r" \d$", "", text)  # As in "Emma 2".
    if not any(map(str.isalpha, text)) or re.fullmatch(r"\d\w{1,3}", cell):
        return ""
    if not all(unicodedata.category(character)[0] in "LM" or character in PUNCTUATION for character in letters):
        return ""
    last, _, first = text.partition(",")
    return f"{first.replace(',', '')} {last}".strip()


def _heading_row(table: Table) -> int | None:
    """The row with the most headings of names. A title such as "Pupils" has fewer, or is narrower."""
    scores = [
        (sum(heading_of(cell) is not None for cell in row), sum(map(bool, row)), -number)
        for number, row in enumerate(table[:ROWS_ABOVE_HEADINGS])
    ]
    headings, filled, number = max(scores, default=(0, 0, 0))
    # A pupil whose last name is Child or Kind stands under a row of the same shape.
    is_a_pupil = headings == 1 and filled > 1 and number and _shape(table[-number]) == _shape(table[-number - 1])
    return -number if headings and not is_a_pupil else None


def _shape(row: list[str]) -> list[tuple[bool, bool]]:
    return [(bool(cell), bool(_name(cell))) for cell in row]


def _headed_columns(headings: list[str], rows: Table) -> list[int]:
    found: dict[Heading | None, list[int]] = {kind: [] for kind in (*Heading, None)}
    for column, heading in enumerate(headings):
        if any(_name(row[column]) for row in rows):
            found[heading_of(heading)].append(column)
    first, last, whole = found[Heading.FIRST][:1], found[Heading.LAST], (found[Heading.NAME] + found[Heading.PUPIL])[:1]
    # Spanish has two last names and Dutch a prefix, but a legal and a preferred surname are one name twice.
    if len(last) > 1 and any(row[last[0]] == row[last[1]] != "" for row in rows[:1]):
        last = last[:1]
    last = sorted(last[:2], key=lambda column: headings[column].casefold() != "tussenvoegsel")
    if first and last:
        return first + last
    if whole and (part := first or last) and all(row[part[0]] in row[whole[0]] for row in rows):
        return whole
    return first + whole + last


def _first_pupil(rows: Table) -> int:
    """Past any titles, and past headings in a language that `words` lacks: words on top of a column of numbers."""
    filled = sorted(sum(map(bool, row)) for row in rows)
    is_wide = bool(rows) and filled[len(rows) // 2] > 1
    start = next((number for number, row in enumerate(rows) if not is_wide or sum(map(bool, row)) > 1), 0)
    for top, *below in zip(*rows[start:], strict=True):
        if _name(top) and any(below) and all(re.search(r"[\d@]", cell) and not _name(cell) for cell in below if cell):
            return start + 1
    return start


def _guessed_columns(rows: Table) -> list[int]:
    """The first column of names, with the next one too if the first holds only a part of each."""
    columns = list(zip(*rows, strict=True))
    if len(columns) == 1:
        return [0]
    first = next((number for number, cells in enumerate(columns) if _holds_names(cells)), None)
    if first is None:
        return []
    is_whole = 2 * sum(" " in _name(cell) for cell in columns[first]) > len(rows)
    goes_on = not is_whole and first + 1 < len(columns) and _holds_names(columns[first + 1])
    return [first, first + 1] if goes_on else [first]


def _holds_names(cells: tuple[str, ...]) -> bool:
    """Unlike a house or a teacher, a name is seldom repeated."""
    names = [name for name in map(_name, cells) if len(name) > 1 or not name.isascii()]
    return 2 * len(names) >= len(cells) and (len(names) < 4 or 2 * len(set(names)) > len(names))
