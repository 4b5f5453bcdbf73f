"""The application of `flagfall serve --tools-only`: the pages that need no club."""

from fastapi import APIRouter
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from flagfall.web.api import time_controls
from flagfall.web.edge.options import Edge
from flagfall.web.framework import bare_app
from flagfall.web.guard import Guard
from flagfall.web.pages import calculator, clock
from flagfall.web.pages.flag_fall import routes as flag_fall
from flagfall.web.render import FRAME, page
from flagfall.web.site import Tools
from flagfall.web.warm_up import build_routes, warm_up

router = APIRouter()


@router.get("/")
async def home() -> Response:
    return page("tools_home.html", None)


@router.get("/robots.txt")
async def robots() -> Response:
    """Each verdict is a search, and the calculator's links lead to ever more of them."""
    return PlainTextResponse("User-agent: *\nDisallow: /flag-fall?\nDisallow: /calculator?\nDisallow: /calculator/\n")


def create_tools_app(tools: Tools, edge: Edge) -> ASGIApp:
    app = bare_app()
    app.state.site = tools
    for each in router, clock.router, calculator.router, flag_fall.router, time_controls.router:
        app.include_router(each)
    build_routes(app)
    warm_up(tools.jobs, calculator.guide_text)
    guarded = Guard(app, edge, tools, [flag_fall.UPLOAD])

    async def framed(scope: Scope, receive: Receive, send: Send) -> None:
        FRAME.set({"tools_only": True})
        await guarded(scope, receive, send)

    return framed
