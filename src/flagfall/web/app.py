"""The web application."""

import mimetypes

from fastapi import Depends, FastAPI, WebSocket
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from flagfall.web.api import account, board, challenges, exports, time_controls, tournaments, users
from flagfall.web.api import preferences as own_preferences
from flagfall.web.errors import LARGEST_BODY, handle_errors
from flagfall.web.guard import Guard
from flagfall.web.pages import account as account_page
from flagfall.web.pages import (
    api_reference,
    arena,
    calculator,
    clock,
    connection,
    friends,
    game,
    groups,
    home,
    house,
    looking_back,
    organiser,
    people,
    preferences,
    running,
    signin,
    trainer,
)
from flagfall.web.pages.flag_fall import routes as flag_fall
from flagfall.web.pages.flag_fall.ruling import PATH as FLAG_FALL
from flagfall.web.pages.running.frame import set_frame
from flagfall.web.render import STATIC
from flagfall.web.site import Site
from flagfall.web.sockets import game as game_socket
from flagfall.web.sockets import page as page_socket
from flagfall.web.sockets.arena_feed import ArenaFeeds
from flagfall.web.uploads import Upload

FOR_PROGRAMS = (page_socket, account, board, challenges, exports, own_preferences, time_controls, tournaments, users)
PAGES = (
    *(account_page, api_reference, friends, looking_back, groups, running, trainer),
    *(home, signin, arena, house, game, organiser, people, connection, preferences, calculator, clock, flag_fall),
)
UPLOADS = (Upload(FLAG_FALL, flag_fall.LARGEST_PASTE, flag_fall.too_large), groups.UPLOAD, trainer.UPLOAD)


def with_routes() -> FastAPI:
    """Every route but the game's socket."""
    app = FastAPI(
        openapi_url=None, max_body_size=LARGEST_BODY, telemetry={"tracing": False, "metrics": False, "logs": False}
    )
    handle_errors(app)
    for module in FOR_PROGRAMS:
        app.include_router(module.router)
    for module in PAGES:
        app.include_router(module.router, dependencies=[Depends(set_frame)])

    @app.get("/healthz")
    async def health() -> dict[str, bool]:
        return {"ok": True}

    # Windows takes these from its registry, where they are often wrong.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", StaticFiles(directory=STATIC))
    return app


def create_app(site: Site) -> ASGIApp:
    app = with_routes()
    app.state.site = site
    app.state.feeds = ArenaFeeds(site.club)

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        # The framework's layers would wrap every move, and a game's socket needs none of them.
        if scope["type"] == "websocket" and scope["path"].startswith(game_socket.PATH):
            await game_socket.game_socket(WebSocket({**scope, "app": app}, receive, send))
        else:
            await app(scope, receive, send)

    return Guard(dispatch, site, UPLOADS)
