"""Templates, and the helpers that they use."""

from collections.abc import Iterator
from contextvars import ContextVar
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Any

import chess
from fastapi import Request
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import Receive, Scope, Send

from flagfall.club.accounts.service import Player
from flagfall.i18n import Message
from flagfall.i18n.durations import duration, span
from flagfall.i18n.languages import say
from flagfall.rules.house.roster import BY_ID
from flagfall.rules.refusal import Refused
from flagfall.rules.timing.categories import CATEGORY_NAMES
from flagfall.rules.timing.control import TimeControl
from flagfall.rules.timing.notation import in_words, short_name
from flagfall.rules.timing.units import SECOND
from flagfall.web.server.forms import REFUSAL, status_of
from flagfall.web.server.qr_codes import has_qr_codes, qr_marker, with_qr_codes
from flagfall.web.server.session_cookie import renew_session

WEB = Path(__file__).parents[1]
STATIC = WEB / "static"
FRAME: ContextVar[dict[str, Any]] = ContextVar("frame")
"""What any template of the request at hand may need. It is empty on an error page that no route led to."""


def _local_time(instant: int, zone: tzinfo) -> str:
    moment = datetime.fromtimestamp(instant / SECOND, zone)
    return f"{moment:%a} {moment.day} {moment:%b, %H:%M}"


def _counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}" + ("" if number == 1 else "s")


def _countdown(ms: int) -> str:
    minutes, seconds = divmod(-(-ms // SECOND), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _pieces(fen: str) -> Iterator[str]:
    """The CSS classes of each piece on a small board."""
    for square, piece in chess.BaseBoard(fen.split()[0]).piece_map().items():
        file, rank = chess.square_name(square)[0], chess.square_rank(square) + 1
        yield f"{chess.COLOR_NAMES[piece.color]} {chess.piece_name(piece.piece_type)} file-{file} rank-{rank}"


def _in_readers_language(value: object) -> object:
    """What a template prints for a value. A message is escaped afterwards, like any text."""
    if isinstance(value, Refused):
        value = value.message
    return say(value) if isinstance(value, Message) else value


# A feature's template is named "feature/page.html". Those that all features share have no prefix.
_loaders = {folder.parent.name: FileSystemLoader(folder) for folder in WEB.glob("*/templates")}
templates = Environment(
    loader=ChoiceLoader([_loaders.pop("server"), PrefixLoader(_loaders)]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    finalize=_in_readers_language,
)
templates.globals["frame"] = lambda: FRAME.get({})
templates.filters.update(
    control=TimeControl.write,
    control_name=short_name,
    in_words=in_words,
    category=CATEGORY_NAMES.get,
    qr_code=qr_marker,
    local_time=_local_time,
    pieces=_pieces,
    duration=duration,
    countdown=_countdown,
    counted=_counted,
    span=lambda seconds: span(round(seconds * SECOND)),
    level=lambda player: BY_ID[player.id].level,
)


class Page(HTMLResponse):
    """A page whose QR codes are drawn, off the event loop, just before it is sent."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if has_qr_codes(html := bytes(self.body)):
            self.body = await with_qr_codes(html, scope["app"].state.site.jobs)
            self.headers["content-length"] = str(len(self.body))
        await super().__call__(scope, receive, send)


def fragment(template: str, **values: Any) -> str:
    return templates.get_template(template).render(values)


def page(
    template: str, viewer: Player | None, status: int = 200, *, error: Refused | None = None, **values: Any
) -> HTMLResponse:
    """Renders a whole page. One that shows a refusal, as `error` or as a form shown again, has that one's status."""
    error = error or REFUSAL.get()
    response = Page(fragment(template, **values, error=error, viewer=viewer), status_of(error) if error else status)
    if viewer:
        renew_session(response)
    return response


def see(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)


def is_scripted(request: HTTPConnection) -> bool:
    """Whether a live page's script sent the request, and so learns the outcome from its socket."""
    return request.headers.get("x-requested-with") == "fetch"


def done(request: Request, path: str) -> Response:
    return Response(status_code=204) if is_scripted(request) else see(path)
