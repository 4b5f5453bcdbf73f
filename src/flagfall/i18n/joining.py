"""Lists as messages. The catalogue holds the separators, so each language has its own. No list may be empty."""

from collections.abc import Iterable
from functools import reduce

from flagfall.i18n.message import Message, msg, verbatim


def sentences(*whole: Message | None) -> Message:
    """Whole sentences, one after another. A None is left out."""
    return reduce(lambda first, second: msg("{first} {second}", first=first, second=second), filter(None, whole))


def commas(items: Iterable[Message | str]) -> Message:
    """`a, b, c`"""
    messages = (verbatim(item) if isinstance(item, str) else item for item in items)
    return reduce(lambda first, second: msg("{first}, {second}", first=first, second=second), messages)


def all_of(items: Iterable[Message | str]) -> Message:
    """`a, b and c`"""
    *others, last = items
    return msg("{others} and {last}", others=commas(others), last=last) if others else commas([last])


def any_of(items: Iterable[Message | str]) -> Message:
    """`a, b or c`"""
    *others, last = items
    return msg("{others} or {last}", others=commas(others), last=last) if others else commas([last])
