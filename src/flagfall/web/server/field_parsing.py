"""Parsing a form or a JSON body into named texts. It stands apart so that a worker need not load the web framework."""

from collections.abc import Iterator
from itertools import islice
from typing import Any
from urllib.parse import parse_qsl

import msgspec

from flagfall.i18n import many, verbatim
from flagfall.rules.refusal import Refused

MOST_FIELDS = 100
LONGEST_NAME = 100
DEEPEST_JSON = 5
TOO_MANY_FIELDS = many("A request can have at most {count} values.", count=MOST_FIELDS)
TOO_DEEP = verbatim(f"JSON objects can be nested at most {DEEPEST_JSON} deep.")


def parse_form(body: bytes) -> dict[str, str]:
    if body.count(b"&") >= MOST_FIELDS:
        raise Refused(TOO_MANY_FIELDS)
    return {_checked(name): value for name, value in parse_qsl(body.decode(errors="replace"), keep_blank_values=True)}


def parse_json(body: bytes) -> dict[str, str | None]:
    """Reads a JSON body as fields, giving the members of a nested object dotted names such as `clock.limit`."""
    try:
        members = _members(msgspec.json.decode(body or b"{}", type=dict[str, Any] | None) or {}, "", 1)
        fields = list(islice(members, MOST_FIELDS + 1))
    except RecursionError:
        raise Refused(TOO_DEEP) from None
    except (msgspec.DecodeError, ValueError) as error:
        raise Refused(verbatim(f"The body is not a JSON object: {error}.")) from None
    if len(fields) > MOST_FIELDS:
        raise Refused(TOO_MANY_FIELDS)
    return dict(fields)


def _members(values: dict[str, Any], prefix: str, depth: int) -> Iterator[tuple[str, str | None]]:
    if depth > DEEPEST_JSON:
        raise Refused(TOO_DEEP)
    for key, value in values.items():
        name = _checked(prefix + key)
        if isinstance(value, dict) and value:
            yield from _members(value, f"{name}.", depth + 1)
        else:
            yield name, None if value in (None, {}) else str(value)


def _checked(name: str) -> str:
    if len(name) > LONGEST_NAME:
        raise Refused(verbatim(f"The name of a value can have at most {LONGEST_NAME} characters."))
    return name
