"""Showing a form again, with what was typed and why it was refused."""

from typing import Any

from starlette.responses import Response

from flagfall.club.accounts.service import Player
from flagfall.rules.refusal import Refused
from flagfall.web.server.errors import status_of
from flagfall.web.server.fields import Fields
from flagfall.web.server.render import page

NOTHING_SENT = Fields({})


def form_page(template: str, viewer: Player, sent: Fields, error: Refused | None, **values: Any) -> Response:
    status = status_of(error) if error else 200
    return page(f"groups/{template}.html", viewer, status, sent=sent, error=error, **values)
