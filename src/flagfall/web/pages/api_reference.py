"""The OpenAPI document, and its page."""

import asyncio
from functools import cache
from typing import Any

from fastapi import APIRouter, FastAPI, Request
from starlette.responses import JSONResponse, Response

from flagfall.web.render import page
from flagfall.web.site import Viewer

router = APIRouter()


@router.get("/openapi.json")
async def document(request: Request) -> Response:
    return JSONResponse(await asyncio.to_thread(_document_of, request.app))


@router.get("/api/docs")
async def reference(request: Request, viewer: Viewer) -> Response:
    from flagfall.web.openapi import reference

    document = await asyncio.to_thread(_document_of, request.app)
    return page("api_reference.html", viewer, document=document, words=reference)


@cache
def _document_of(app: FastAPI) -> dict[str, Any]:
    # Most clubs never ask, and their start should not pay for it.
    from flagfall.web.openapi.document import document_of

    return document_of(app)
