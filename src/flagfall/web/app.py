"""The web application."""

from fastapi import Depends, FastAPI, WebSocket
from starlette.types import ASGIApp, Receive, Scope, Send

from flagfall.web.api import account, board, challenges, events, exports, time_controls, tournaments, users
from flagfall.web.api import preferences as own_preferences
from flagfall.web.edge.options import Edge
from flagfall.web.framework import bare_app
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
    game_links,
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
from flagfall.web.pages.running.frame import set_frame
from flagfall.web.site import Site
from flagfall.web.sockets import game as game_socket
from flagfall.web.sockets import page as page_socket
from flagfall.web.sockets.arena_feed import ArenaFeeds
from flagfall.web.warm_up import build_routes, warm_up

FOR_PROGRAMS = (
    page_socket,
    account,
    events,
    board,
    challenges,
    exports,
    own_preferences,
    time_controls,
    tournaments,
    users,
)
PAGES = (
    *(account_page, api_reference, friends, looking_back, groups, running, trainer),
    *(home, signin, arena, house, organiser, people, connection, preferences, calculator, clock, flag_fall),
)
UPLOADS = (flag_fall.UPLOAD, *groups.UPLOADS, trainer.UPLOAD)


def with_routes() -> FastAPI:
    """Every route but the game's socket."""
    app = bare_app()
    # Routes are tried in order, and a whole arena asks for this one at once.
    app.include_router(game.router, dependencies=[Depends(set_frame)])
    for module in FOR_PROGRAMS:
        app.include_router(module.router)
    for module in PAGES:
        app.include_router(module.router, dependencies=[Depends(set_frame)])
    # Last, since the name of a page can look like a game's id.
    app.include_router(game_links.router)
    build_routes(app)
    return app


def create_app(site: Site, edge: Edge) -> ASGIApp:
    app = with_routes()
    app.state.site = site
    app.state.feeds = ArenaFeeds(site.club)
    warm_up(site.jobs, calculator.guide_text, preferences.zone_names)

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        # The framework's layers are a large part of a game's start, and its socket needs none of them.
        if scope["type"] == "websocket" and scope["path"].startswith(game_socket.PATH):
            await game_socket.game_socket(WebSocket({**scope, "app": app}, receive, send))
        else:
            await app(scope, receive, send)

    return Guard(dispatch, edge, site, UPLOADS)
