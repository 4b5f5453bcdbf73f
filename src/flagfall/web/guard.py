"""What is done to every request: the origin check, the security headers, and noting new devices."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from flagfall.web.errors import LARGEST_BODY, PLAINER
from flagfall.web.site import Site
from flagfall.web.uploads import Upload

PLAIN_HOST = re.compile(r"[A-Za-z0-9.\-]+(:\d+)?")
POLICY = (
    "default-src 'self'; img-src 'self' data:; media-src data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'; connect-src 'self'"
)


class Guard:
    def __init__(self, app: ASGIApp, site: Site, uploads: Sequence[Upload]) -> None:
        self._app, self._site, self._uploads = app, site, uploads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        client, server = scope.get("client"), scope.get("server")
        if client and server and client[0] != server[0]:
            self._site.network.note_device(client[0], headers.get("user-agent", ""), self._site.club.now())
        if scope["type"] == "websocket":
            if _is_from_elsewhere(headers):
                await send({"type": "websocket.close"})
            else:
                await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                _protect(MutableHeaders(scope=message), headers.get("host", ""), scope["path"])
            await send(message)

        size = int(headers.get("content-length", 0))
        upload = next((upload for upload in self._uploads if scope["path"].startswith(upload.prefix)), None)
        if scope["method"] not in ("GET", "HEAD") and _is_from_elsewhere(headers):
            refusal = JSONResponse({"error": "That request came from another site's page."}, 403)
            await refusal(scope, receive, send_with_headers)
        elif upload and size > upload.largest:
            await upload.too_large()(scope, receive, send_with_headers)
        elif not upload and size > LARGEST_BODY:
            # The framework's own limit answers in plain text, which a client of the API cannot read.
            await JSONResponse({"error": PLAINER[413]}, 413)(scope, receive, send_with_headers)
        else:
            await self._app(scope, receive, send_with_headers)


def _is_from_elsewhere(headers: Headers) -> bool:
    """Browsers name the origin of every form post and socket. A request that names none is from a program."""
    source = headers.get("origin") or headers.get("referer")
    if source is None:
        return headers.get("sec-fetch-site") in ("cross-site", "same-site")
    try:
        return urlsplit(source).netloc.lower() != headers.get("host", "").lower()
    except ValueError:
        return True


def _protect(headers: MutableHeaders, host: str, path: str) -> None:
    # Safari before 15.4 does not count a page's own sockets as 'self'.
    sockets = f" ws://{host} wss://{host}" if PLAIN_HOST.fullmatch(host) else ""
    headers["content-security-policy"] = POLICY + sockets
    headers["x-content-type-options"] = "nosniff"
    headers["referrer-policy"] = "same-origin"
    # On a shared tablet, "back" must not show the last player's page.
    headers["cache-control"] = "no-cache" if path.startswith("/static/") else "no-store"
