"""Games as PGN, or as JSON where `Accept` asks for it."""

import asyncio
import re
from collections.abc import AsyncIterator

import chess
from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from flagfall.club.archive import SPEEDS, Search
from flagfall.club.games import Export
from flagfall.refusal import Refused
from flagfall.web.api.game_shapes import exported
from flagfall.web.api.streams import NDJSON, line
from flagfall.web.fields import Fields, Sent
from flagfall.web.site import Reader, TheClub

router = APIRouter()

PGN = "application/x-chess-pgn; charset=utf-8"
TWO_BLANK_LINES = "\n\n\n"
WHOLE_NUMBER = re.compile(r"[0-9]{1,18}")


@router.get("/game/export/{game}")
async def export_game(request: Request, club: TheClub, viewer: Reader, game: str) -> Response:
    export = await club.games.export(viewer, game)
    if _wants_json(request):
        return JSONResponse(exported(export))
    return Response(export.pgn() + TWO_BLANK_LINES, media_type=PGN, headers=_download(export.record.terms.id))


@router.get("/api/tournament/{arena}/games")
async def export_arena(request: Request, club: TheClub, viewer: Reader, arena: str) -> Response:
    await club.privacy.check_arena(viewer, arena)
    return _streamed(request, club.games.export_arena(viewer, arena), arena)


@router.get("/api/games/user/{name}")
async def export_player(request: Request, club: TheClub, viewer: Reader, name: str, sent: Sent) -> Response:
    archive = club.looking_back.archive
    player = await archive.player(viewer, name)
    search = Search(
        player=player.id,
        colour=_colour(sent["color"]),
        opponent=(await archive.player(viewer, sent["vs"])).id if sent["vs"] else None,
        speeds=_speeds(sent["perfType"]),
        rated=sent.flag("rated") if sent["rated"] else None,
        began_from=_whole(sent, "since"),
        began_until=_whole(sent, "until"),
    )
    return _streamed(request, archive.export(viewer, search, _whole(sent, "max")), player.id)


def _streamed(request: Request, exports: AsyncIterator[Export], id: str) -> Response:
    as_json = _wants_json(request)

    async def games() -> AsyncIterator[bytes]:
        async for export in exports:
            yield line(exported(export)) if as_json else (export.pgn() + TWO_BLANK_LINES).encode()
            # Writing a game takes milliseconds, and a socket with room never makes the loop wait.
            await asyncio.sleep(0)

    if as_json:
        return StreamingResponse(games(), media_type=NDJSON)
    return StreamingResponse(games(), media_type=PGN, headers=_download(id))


def _whole(sent: Fields, name: str) -> int | None:
    if sent[name] and not WHOLE_NUMBER.fullmatch(sent[name]):
        raise Refused(f"{name} must be a whole number from 0, of at most 18 digits.")
    return int(sent[name]) if sent[name] else None


def _colour(text: str) -> chess.Color | None:
    if text and text not in ("white", "black"):
        raise Refused("color must be white or black.")
    return text == "white" if text else None


def _speeds(text: str) -> tuple[str, ...]:
    speeds = {speed.strip().lower() for speed in text.split(",")} - {""}
    if not speeds <= set(SPEEDS):
        raise Refused(f"perfType must be one or more of: {', '.join(SPEEDS)}.")
    return tuple(speeds)


def _wants_json(request: Request) -> bool:
    return "json" in request.headers.get("accept", "")


def _download(id: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="flagfall-{id}.pgn"'}
