"""The web application."""

from fastapi import Depends, FastAPI, WebSocket
from starlette.types import ASGIApp, Receive, Scope, Send

from flagfall.web.accounts import api as account_api
from flagfall.web.accounts import sign_in_pages
from flagfall.web.api_docs import pages as api_doc_pages
from flagfall.web.archive import api as archive_api
from flagfall.web.arenas import api as arena_api
from flagfall.web.arenas import pages as arena_pages
from flagfall.web.arenas.feed import ArenaFeeds
from flagfall.web.calculator import api as calculator_api
from flagfall.web.calculator import pages as calculator_pages
from flagfall.web.clock import pages as clock_pages
from flagfall.web.flag_fall import pages as flag_fall
from flagfall.web.games import api as game_api
from flagfall.web.games import pages as game_pages
from flagfall.web.games import short_links
from flagfall.web.games import socket as game_socket
from flagfall.web.groups import pages as group_pages
from flagfall.web.home import event_stream, looking_back, organiser_pages, running
from flagfall.web.home import pages as home_pages
from flagfall.web.home import socket as page_socket
from flagfall.web.home.frame import set_frame
from flagfall.web.house import pages as house_pages
from flagfall.web.invitations import api as invitation_api
from flagfall.web.invitations import pages as invitation_pages
from flagfall.web.moderation import pages as moderation_pages
from flagfall.web.privacy import api as own_preferences
from flagfall.web.privacy import pages as account_page
from flagfall.web.profiles import api as profile_api
from flagfall.web.puzzles import pages as puzzle_pages
from flagfall.web.server.edge.options import Edge
from flagfall.web.server.framework import bare_app
from flagfall.web.server.guard import Guard
from flagfall.web.server.site import Site
from flagfall.web.server.warm_up import build_routes, warm_up
from flagfall.web.settings import connection_pages
from flagfall.web.settings import pages as settings_pages

FOR_PROGRAMS = (
    page_socket,
    account_api,
    event_stream,
    game_api,
    invitation_api,
    archive_api,
    own_preferences,
    calculator_api,
    arena_api,
    profile_api,
)
PAGES = (
    *(account_page, api_doc_pages, invitation_pages, looking_back, group_pages, running, puzzle_pages),
    *(
        home_pages,
        sign_in_pages,
        arena_pages,
        house_pages,
        organiser_pages,
        moderation_pages,
        connection_pages,
        settings_pages,
        calculator_pages,
        clock_pages,
        flag_fall,
    ),
)
UPLOADS = (flag_fall.UPLOAD, *group_pages.UPLOADS, puzzle_pages.UPLOAD)


def with_routes() -> FastAPI:
    """Every route but the game's socket."""
    app = bare_app()
    # Routes are tried in order, and a whole arena asks for this one at once.
    app.include_router(game_pages.router, dependencies=[Depends(set_frame)])
    for module in FOR_PROGRAMS:
        app.include_router(module.router)
    for module in PAGES:
        app.include_router(module.router, dependencies=[Depends(set_frame)])
    # Last, since the name of a page can look like a game's id.
    app.include_router(short_links.router)
    build_routes(app)
    return app


def create_app(site: Site, edge: Edge) -> ASGIApp:
    app = with_routes()
    app.state.site = site
    app.state.feeds = ArenaFeeds(site.club)
    warm_up(site.jobs, calculator_pages.guide_text, settings_pages.zone_names)

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        # The framework's layers are a large part of a game's start, and its socket needs none of them.
        if scope["type"] == "websocket" and scope["path"].startswith(game_socket.PATH):
            await game_socket.game_socket(WebSocket({**scope, "app": app}, receive, send))
        else:
            await app(scope, receive, send)

    return Guard(dispatch, edge, site, UPLOADS)
