"""The languages that there are catalogues for, and the one that the reader at hand gets."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from flagfall.i18n.message import Message

ENGLISH = "en"
CATALOGUES = Path(__file__).parent / "catalogues"
"""A file for each language but English, named by its code: `de.po`."""
LANGUAGE: ContextVar[str] = ContextVar("language", default=ENGLISH)
"""The language of the request or socket at hand."""


def say(message: Message, language: str | None = None) -> str:
    """The message in that language, which is by default the reader's."""
    language = language or LANGUAGE.get()
    return str(message) if language == ENGLISH else _speaker(CATALOGUES, language)(message)


def best_language(wanted: Iterable[str]) -> str:
    """The first that Flagfall speaks of tags such as `pt-BR`, or else English."""
    codes = (tag.partition("-")[0].lower() for tag in wanted)
    return next((code for code in codes if code in _codes(CATALOGUES)), ENGLISH)


@cache
def _codes(folder: Path) -> frozenset[str]:
    return frozenset({ENGLISH, *(path.stem for path in folder.glob("*.po"))})


@cache
def _speaker(folder: Path, language: str) -> Callable[[Message], str]:
    # Imported late, so that a club that reads only English never loads Babel.
    from flagfall.i18n.catalogue import Catalogue

    return Catalogue(folder / f"{language}.po").say
