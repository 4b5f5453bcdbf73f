"""Lists that run on, with several pupils on a line, as in an e-mail."""

import re

from flagfall.club.groups.class_list.cells import name_in
from flagfall.club.groups.class_list.table import MOST_ROWS, Table, table_of, tidied
from flagfall.club.groups.class_list.words import heading_of, is_one_of

AFTER_A_LABEL = re.compile(r"(?<=[:\uff1a])\s*(?=[^\W\d])")
BETWEEN_NAMES = re.compile(
    r"[,\uff0c\u060c•]|(?<!\d)\u3001| (?:and|&|und|et|vs\.?|/|·) |(?<=[^\W\d]) (?=\d{1,3}[.)] ?[^\W\d])"
)
"""A comma, a bullet, a word or sign for "and", or the space before the next pupil's number."""
JOINED_PAIR = re.compile(r" (?:and|&|und|et|vs\.?) |[:\uff1a]\s*[^\W\d]")
"""What shows that two whole names on a line are two pupils, and not two columns."""
QUOTED_ADDRESSEE = re.compile(r'"([^"\n]{1,100})"(?= ?<)')
FULL_STOP = re.compile(r"(?<=[^\W\d]{3})\.\s*$")
MOST_ITEMS = 2 * MOST_ROWS
"""A text with more is a table, or is too long either way."""


def running_names(text: str) -> Table | None:
    """A row for each item of the text, or None if its lines look like the rows of a table."""
    if any("," in name for name in QUOTED_ADDRESSEE.findall(text)):  # As in: "Lee, Ann" <ann@school.example>, …
        text = QUOTED_ADDRESSEE.sub(r"\1", text).replace(">,", ">;")
    mark = next((mark for mark in "\t;|" if mark in text), None)
    lines = [FULL_STOP.sub("", line) for line in AFTER_A_LABEL.sub("\n", text).splitlines()]
    rows = [line.split(mark) if mark else BETWEEN_NAMES.split(line) for line in lines if line.strip()]
    if sum(map(len, rows)) > MOST_ITEMS:
        return None
    rows = [[item for cell in row if (item := tidied(cell).strip('"'))] for row in rows]
    several = [row for row in rows if len(row) > 1]
    items = [item for row in several for item in row]
    is_pairs = not mark and _joins_pairs(text) and all(" " in name_in(item) for item in items)
    fewest = 2 if is_pairs else 3
    if max(map(len, rows), default=0) < fewest or any(heading_of(item) and not name_in(item) for item in items):
        return None
    if 5 * sum(bool(name_in(item)) for item in items) < 4 * len(items) or any(is_one_of(i, "suffix") for i in items):
        return None
    if len(several) > 1 and _is_table(several, is_typed=not mark and not re.search(r",\S", text)):
        return None
    return table_of([item] for row in rows for item in row)


def _joins_pairs(text: str) -> bool:
    """A title such as "Club: Chess" says nothing about the commas on the lines below it."""
    return bool(JOINED_PAIR.search(text)) and all(JOINED_PAIR.search(line) for line in text.splitlines() if "," in line)


def _is_table(rows: list[list[str]], *, is_typed: bool) -> bool:
    """A column repeats itself or holds no names, or a program wrote a first name, a last name and one more word."""
    for column in zip(*rows, strict=False):
        if 2 * len(set(column)) <= len(column) + (len(column) > 3) or not any(map(name_in, column)):
            return True
    return not is_typed and max(map(len, rows)) == 3
