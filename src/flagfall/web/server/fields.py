"""Reading the values of a request, whether they come as a query, a form or JSON."""

import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Annotated, Any

from fastapi import Depends, Request
from starlette.datastructures import UploadFile
from starlette.requests import ClientDisconnect

from flagfall.i18n import Message, msg, verbatim
from flagfall.infra.jobs.kind import ProcessJobs
from flagfall.rules.refusal import Refused
from flagfall.web.server.body_limits import LARGEST_BODY
from flagfall.web.server.field_parsing import MOST_FIELDS, parse_form, parse_json
from flagfall.web.server.site import address_of, tools_of

TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
WHOLE_NUMBER = re.compile(r"[0-9]{1,18}")
CUT_SHORT = msg("The request was cut short.")
FORM, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"
LARGE_FORMS = ProcessJobs(name="large forms", seconds=30, megabytes=512, most_waiting=100, most_waiting_each=40)


class Fields:
    """Every value as text. A null is a value that was not sent, and nested JSON has dotted names."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.values = {name: str(value) for name, value in values.items() if value is not None}

    def __getitem__(self, name: str) -> str:
        return self.values.get(name, "")

    def number(self, name: str, label: Message | None = None, default: float | None = None) -> float:
        text = self[name].strip()
        if not text and default is not None:
            return default
        try:
            return float(text.replace(",", "."))
        except ValueError:
            field = label or name
            raise Refused(
                msg("{field} must be a number.", field=field) if text else msg("{field} is missing.", field=field)
            ) from None

    def whole(self, name: str) -> int | None:
        if self[name] and not WHOLE_NUMBER.fullmatch(self[name]):
            raise Refused(msg("{name} must be a whole number from 0, of at most 18 digits.", name=name))
        return int(self[name]) if self[name] else None

    def flag(self, name: str, *, default: bool = False) -> bool:
        text = self[name].strip().lower()
        if text and text not in TRUTHS:
            raise Refused(msg("{name} must be true or false.", name=name))
        return TRUTHS.get(text, default)


NOTHING_SENT = Fields({})


def listed(text: str, what: str, most: int) -> list[str]:
    """Returns the items of a comma-separated list, each once."""
    items = [item for item in dict.fromkeys(map(str.strip, text.split(","))) if item]
    if len(items) > most:
        raise Refused(verbatim(f"Send at most {most} {what} at once."))
    return items


async def listed_in_body(request: Request, what: str, most: int) -> list[str]:
    """Reads a comma-separated list that is the whole body, under any content type or none."""
    try:
        return listed((await request.body()).decode(), what, most)
    except UnicodeDecodeError:
        raise Refused(verbatim(f"Send the {what} as UTF-8 text, with commas between.")) from None
    except ClientDisconnect:
        raise Refused(CUT_SHORT) from None


def can_hold_a_file(request: Request) -> bool:
    return _media_type(request) == MULTIPART


@asynccontextmanager
async def uploaded(request: Request) -> AsyncIterator[tuple[Fields, UploadFile | None]]:
    """Reads a form that may hold one file, named `file`. Check who is asking first."""
    if not can_hold_a_file(request):
        yield await _read(request), None
        return
    try:
        async with request.form(max_files=1, max_fields=MOST_FIELDS) as form:
            file = form.get("file")
            texts = Fields({name: value for name, value in form.items() if isinstance(value, str)})
            yield texts, file if isinstance(file, UploadFile) and file.filename else None
    except ClientDisconnect:
        raise Refused(CUT_SHORT) from None


async def _read(request: Request) -> Fields:
    try:
        return Fields({**request.query_params, **await _in_body(request)})
    except ClientDisconnect:
        raise Refused(CUT_SHORT) from None


async def _in_body(request: Request) -> Mapping[str, object]:
    media_type = _media_type(request)
    if media_type == MULTIPART:
        return await request.form(max_files=0, max_fields=MOST_FIELDS)
    if media_type != FORM and "json" not in media_type:
        return {}
    body, parse = await request.body(), parse_form if media_type == FORM else parse_json
    if len(body) <= LARGEST_BODY:
        return parse(body)
    return await tools_of(request).jobs.queue(LARGE_FORMS).run(parse, body, address=address_of(request))


def _media_type(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


Sent = Annotated[Fields, Depends(_read)]
