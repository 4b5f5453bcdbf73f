"""Reading the values of a request, whether they come as a query, a form or JSON."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from fastapi import Depends, Request
from starlette.requests import ClientDisconnect

from flagfall.refusal import Refused

TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
WHOLE_NUMBER = re.compile(r"[0-9]{1,18}")
CUT_SHORT = "The request was cut short."


class Fields:
    """Every value as text. A null is a value that was not sent, and nested JSON has dotted names."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.values = _flattened(values, "")

    def __getitem__(self, name: str) -> str:
        return self.values.get(name, "")

    def number(self, name: str, label: str | None = None, default: float | None = None) -> float:
        text = self[name].strip()
        if not text and default is not None:
            return default
        try:
            return float(text.replace(",", "."))
        except ValueError:
            raise Refused(f"{label or name} must be a number." if text else f"{label or name} is missing.") from None

    def whole(self, name: str) -> int | None:
        if self[name] and not WHOLE_NUMBER.fullmatch(self[name]):
            raise Refused(f"{name} must be a whole number from 0, of at most 18 digits.")
        return int(self[name]) if self[name] else None

    def flag(self, name: str, *, default: bool = False) -> bool:
        text = self[name].strip().lower()
        if text and text not in TRUTHS:
            raise Refused(f"{name} must be true or false.")
        return TRUTHS.get(text, default)


def listed(text: str, what: str, most: int) -> list[str]:
    """What stands between the commas, each once."""
    items = [item for item in dict.fromkeys(map(str.strip, text.split(","))) if item]
    if len(items) > most:
        raise Refused(f"Send at most {most} {what} at once.")
    return items


async def listed_in_body(request: Request, what: str, most: int) -> list[str]:
    """Clients send such a list bare, under any content type or none."""
    try:
        return listed((await request.body()).decode(), what, most)
    except UnicodeDecodeError:
        raise Refused(f"Send the {what} as UTF-8 text, with commas between.") from None
    except ClientDisconnect:
        raise Refused(CUT_SHORT) from None


def _flattened(values: Mapping[str, Any], prefix: str) -> dict[str, str]:
    flat = {}
    for name, value in values.items():
        if isinstance(value, dict):
            flat.update(_flattened(value, f"{prefix}{name}."))
        elif value is not None:
            flat[prefix + name] = str(value)
    return flat


async def _read(request: Request) -> Fields:
    try:
        return await _from_query_and_body(request)
    except ClientDisconnect:
        raise Refused(CUT_SHORT) from None


async def _from_query_and_body(request: Request) -> Fields:
    if "json" not in request.headers.get("content-type", ""):
        return Fields({**request.query_params, **await request.form(max_files=0)})
    try:
        body = msgspec.json.decode(await request.body() or b"{}", type=dict[str, Any] | None)
        return Fields({**request.query_params, **(body or {})})
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Refused(f"The body is not a JSON object: {error}.") from None


Sent = Annotated[Fields, Depends(_read)]
