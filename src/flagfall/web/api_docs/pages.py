"""The OpenAPI document, and its page. Neither changes while the server runs, so each is written once."""

from functools import cache
from typing import NamedTuple

import msgspec
from fastapi import APIRouter, FastAPI, Request
from markupsafe import Markup
from starlette.responses import Response

from flagfall.infra.jobs.kind import ThreadJobs
from flagfall.web.server.render import fragment, page
from flagfall.web.server.site import Viewer, tools_of

# It reads the application's own routes, which a worker process would take seconds to build again.
API_REFERENCE = ThreadJobs(name="the API reference", most_waiting=200)

router = APIRouter()


class Reference(NamedTuple):
    json: bytes
    html: Markup


@router.get("/openapi.json")
async def document(request: Request) -> Response:
    return Response((await _reference(request)).json, media_type="application/json")


@router.get("/api/docs")
async def reference(request: Request, viewer: Viewer) -> Response:
    return page("api_docs/page.html", viewer, reference=(await _reference(request)).html)


async def _reference(request: Request) -> Reference:
    return await tools_of(request).jobs.queue(API_REFERENCE).run(_write, request.app)


@cache
def _write(app: FastAPI) -> Reference:
    # Most clubs never ask, and their start should not pay for it.
    from flagfall.web.server.openapi import reference
    from flagfall.web.server.openapi.document import document_of

    document = document_of(app)
    html = fragment("api_docs/reference.html", document=document, words=reference)
    return Reference(msgspec.json.encode(document), Markup(html))
