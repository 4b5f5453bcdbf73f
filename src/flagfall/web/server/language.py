"""Choosing the language of a request."""

from starlette.datastructures import Headers

from flagfall.i18n.languages import LANGUAGE, best_language

MOST_TAGS = 20


def choose_language(headers: Headers) -> None:
    """Sets the language of this request's messages to the browser's first one that Flagfall has."""
    # Browsers list them in order of preference, so the weights add nothing.
    tags = headers.get("accept-language", "").split(",", MOST_TAGS)
    LANGUAGE.set(best_language(tag.partition(";")[0].strip() for tag in tags))
