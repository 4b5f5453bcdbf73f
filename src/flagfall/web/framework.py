"""What the club's application and the tools' have in common."""

import mimetypes

from fastapi import FastAPI
from starlette.requests import HTTPConnection
from starlette.staticfiles import StaticFiles

from flagfall.refusal import Unavailable
from flagfall.web.errors import handle_errors
from flagfall.web.render import STATIC
from flagfall.web.site import tools_of


def bare_app() -> FastAPI:
    app = FastAPI(openapi_url=None, telemetry={"tracing": False, "metrics": False, "logs": False})
    handle_errors(app)

    @app.get("/healthz")
    async def health(connection: HTTPConnection) -> dict[str, bool]:
        if fault := tools_of(connection).fault:
            raise Unavailable(fault)
        return {"ok": True}

    # Windows takes these from its registry, where they are often wrong.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", StaticFiles(directory=STATIC))
    return app
