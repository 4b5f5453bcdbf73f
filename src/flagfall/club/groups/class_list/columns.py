"""Choosing the columns that hold the pupils' names, by their headings or else by their cells."""

from flagfall.club.groups.class_list.cells import name_in
from flagfall.club.groups.class_list.sheet import Column, Use
from flagfall.club.groups.class_list.words import Heading, Part, heading_of, words_of


def choose_by_headings(columns: list[Column]) -> bool:
    """Sets each column's use, and says whether the choice is in doubt."""
    headed = [(column, heading) for column in columns if (heading := heading_of(column.heading))]
    found = _by_part(headed)
    own = _by_part([pair for pair in headed if pair[1].names_the_pupil and pair[1].part is not Part.PUPIL])
    if own[Part.FIRST] and not own[Part.LAST] and len(found[Part.FIRST]) == len(own[Part.FIRST]):
        own[Part.LAST] = found[Part.LAST]  # "Child's first name" and "Surname".
    if own[Part.FIRST] or own[Part.NAME]:
        found = own
    first, last = found[Part.FIRST], found[Part.LAST]
    whole = found[Part.NAME] + found[Part.PUPIL]
    if not first and not last and found[Part.PUPIL] and _is_mostly_whole(found[Part.PUPIL][0]):
        whole = found[Part.PUPIL] + found[Part.NAME]
    if whole and not (first and last and all(last[0].cells)):
        if any(_holds_part(whole[0], part) for part in first[:1] + last[:1]):
            if not (first and last):
                first, last = [], []
        elif first:
            last = last + whole[:1]
        elif last:
            first = whole[:1]
    if first and last:
        _take(first, Use.FIRST)
        _take(last, Use.LAST)
        for column in found[Part.PREFIX][:1] + found[Part.SECOND_LAST][:1]:
            column.use = Use.LAST
        return False
    _take(first or last or whole, Use.WHOLE)
    return any(column.use is Use.NONE and column.cells != whole[0].cells for column in whole[1:])


def _by_part(headed: list[tuple[Column, Heading]]) -> dict[Part, list[Column]]:
    ranked = sorted(headed, key=lambda pair: pair[1].rank)
    found = {part: [column for column, heading in ranked if heading.part is part] for part in Part}
    # A "Preferred name" is mostly a first name alone, so a whole name goes before it.
    found[Part.NAME].sort(key=lambda column: not _is_mostly_whole(column))
    return found


def _take(candidates: list[Column], use: Use) -> None:
    """The best, with its gaps filled from the others, and any that repeat its heading for a further pupil."""
    for column in candidates:
        best = candidates[0]
        if _unnumbered(column.heading) == _unnumbered(best.heading) and (column is best or column.cells != best.cells):
            column.use = use
        elif use is not Use.WHOLE:
            best.cells = [cell or other for cell, other in zip(best.cells, column.cells, strict=True)]


def _unnumbered(heading: str) -> list[str]:
    return [word for word in words_of(heading) if not word.isdigit()]


def _holds_part(whole: Column, part: Column) -> bool:
    pairs = [(a, b) for a, b in zip(whole.cells, part.cells, strict=True) if a and b]
    return 2 * sum(a != b and set(words_of(b)) < set(words_of(a)) for a, b in pairs) > len(pairs)


def choose_by_cells(columns: list[Column], width: int) -> bool:
    """Like `choose_by_headings`, for a table with no headings. `width` also counts columns without names."""
    named = [column for column in columns if _holds_names(column)] if width > 1 else columns
    if not named:
        return False
    first, *others = named
    first.use = Use.WHOLE
    if not others:
        return False
    second = others[0]
    if _is_mostly_whole(first) and _is_mostly_whole(second):
        # Beside addresses or dates, or with the same last names, further whole names are parents or teachers.
        is_one_list = width == len(named) or second.number - first.number == width / len(named)
        if is_one_list and not _share_last_names(first, second):
            for column in filter(_is_mostly_whole, others):
                column.use = Use.WHOLE
        return True
    is_all_whole = all(" " in name for name in map(name_in, first.cells) if name)
    if second.number == first.number + 1 and not is_all_whole:
        first.use, second.use = Use.FIRST, Use.LAST
        return len(others) > 1 or _is_mostly_whole(first)
    if not _is_mostly_whole(first) and _is_mostly_whole(second):  # A login comes before the name.
        first.use, second.use = Use.NONE, Use.WHOLE
    return True


def _holds_names(column: Column) -> bool:
    """Whether a column holds pupils' names. Unlike a house or a teacher, a name is seldom repeated."""
    filled = list(filter(None, column.cells))
    names = [name for name in map(name_in, filled) if len(name) > 1 or not name.isascii()]
    is_varied = len(set(names)) > 1 if len(names) == 3 else len(names) < 3 or 2 * len(set(names)) > len(names)
    return bool(names) and 2 * len(names) >= len(filled) and is_varied


def _is_mostly_whole(column: Column) -> bool:
    names = list(filter(None, map(name_in, column.cells)))
    return 2 * sum(" " in name or _is_whole_without_spaces(name) for name in names) > len(names)


def _is_whole_without_spaces(name: str) -> bool:
    """Whether this is a whole name though it has no spaces, as Chinese and Korean names are."""
    return len(name) > 2 and all("\u4e00" <= letter <= "\u9fff" or "\uac00" <= letter <= "\ud7a3" for letter in name)


def _share_last_names(one: Column, other: Column) -> bool:
    pairs = [(name_in(a).split()[-1:], name_in(b).split()[-1:]) for a, b in zip(one.cells, other.cells, strict=True)]
    return 2 * sum(a == b != [] for a, b in pairs) > len(pairs)
