"""The web application."""

import mimetypes

from fastapi import FastAPI, WebSocket
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from flagfall.web.api import account, board, exports, time_controls, tournaments
from flagfall.web.errors import LARGEST_BODY, handle_errors
from flagfall.web.guard import Guard
from flagfall.web.pages import (
    arena,
    calculator,
    clock,
    connection,
    game,
    home,
    house,
    organiser,
    people,
    preferences,
    signin,
)
from flagfall.web.pages.flag_fall import routes as flag_fall
from flagfall.web.render import STATIC
from flagfall.web.site import Site
from flagfall.web.sockets import game as game_socket
from flagfall.web.sockets import page as page_socket
from flagfall.web.sockets.arena_feed import ArenaFeeds

ROUTES = (
    page_socket,
    *(account, board, exports, time_controls, tournaments),
    *(home, signin, arena, house, game, organiser, people, connection, preferences, calculator, clock, flag_fall),
)


def create_app(site: Site) -> ASGIApp:
    app = FastAPI(
        openapi_url=None, max_body_size=LARGEST_BODY, telemetry={"tracing": False, "metrics": False, "logs": False}
    )
    app.state.site = site
    app.state.feeds = ArenaFeeds(site.club)
    handle_errors(app)
    for module in ROUTES:
        app.include_router(module.router)

    @app.get("/healthz")
    async def health() -> dict[str, bool]:
        return {"ok": True}

    # Windows takes these from its registry, where they are often wrong.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", StaticFiles(directory=STATIC))

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        # The framework's layers would wrap every move, and a game's socket needs none of them.
        if scope["type"] == "websocket" and scope["path"].startswith(game_socket.PATH):
            await game_socket.game_socket(WebSocket({**scope, "app": app}, receive, send))
        else:
            await app(scope, receive, send)

    return Guard(dispatch, site)
