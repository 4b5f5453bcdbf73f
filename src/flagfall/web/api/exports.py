"""Games as PGN, or as JSON where `Accept` asks for it."""

from collections.abc import AsyncIterator

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from flagfall.web.api.game_shapes import exported
from flagfall.web.api.streams import NDJSON, line
from flagfall.web.site import Reader, TheClub

router = APIRouter()

PGN = "application/x-chess-pgn; charset=utf-8"
TWO_BLANK_LINES = "\n\n\n"


@router.get("/game/export/{game}")
async def export_game(request: Request, club: TheClub, viewer: Reader, game: str) -> Response:
    export = await club.games.export(viewer, game)
    if _wants_json(request):
        return JSONResponse(exported(export))
    return Response(export.pgn() + TWO_BLANK_LINES, media_type=PGN, headers=_download(export.record.terms.id))


@router.get("/api/tournament/{arena}/games")
async def export_arena(request: Request, club: TheClub, viewer: Reader, arena: str) -> Response:
    await club.privacy.check_arena(viewer, arena)
    plan, as_json = await club.arenas.plan(arena), _wants_json(request)

    async def games() -> AsyncIterator[bytes]:
        async for export in club.games.export_arena(viewer, arena):
            yield line(exported(export)) if as_json else (export.pgn() + TWO_BLANK_LINES).encode()

    if as_json:
        return StreamingResponse(games(), media_type=NDJSON)
    return StreamingResponse(games(), media_type=PGN, headers=_download(plan.id))


def _wants_json(request: Request) -> bool:
    return "json" in request.headers.get("accept", "")


def _download(id: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="flagfall-{id}.pgn"'}
