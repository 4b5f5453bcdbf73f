"""Games as PGN, or as JSON where `Accept` asks for it, with the parts that were asked for."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Self

from fastapi import Request
from starlette.responses import Response, StreamingResponse

from flagfall.club.games import Export
from flagfall.game.typed import board_after
from flagfall.web.api.game_shapes import exported
from flagfall.web.api.streams import NDJSON, line
from flagfall.web.fields import Fields

PGN = "application/x-chess-pgn; charset=utf-8"
TWO_BLANK_LINES = "\n\n\n"


@dataclass(frozen=True, slots=True)
class Form:
    """Lichess's other options add analysis or an opening's name to a game that has them, and none here has."""

    as_json: bool
    moves: bool
    tags: bool
    clocks: bool
    pgn_in_json: bool
    last_fen: bool

    @classmethod
    def asked(cls, request: Request, sent: Fields) -> Self:
        return cls(
            as_json="json" in request.headers.get("accept", ""),
            moves=sent.flag("moves", default=True),
            tags=sent.flag("tags", default=True),
            clocks=sent.flag("clocks", default=True),
            pgn_in_json=sent.flag("pgnInJson"),
            last_fen=sent.flag("lastFen"),
        )

    def one(self, export: Export) -> Response:
        if self.as_json:
            return Response(self._written(export), media_type="application/json")
        return Response(self._written(export), media_type=PGN, headers=_download(export.record.terms.id))

    def many(self, exports: AsyncIterator[Export], file_name: str) -> Response:
        async def games() -> AsyncIterator[bytes]:
            async for export in exports:
                yield self._written(export)
                # Writing a game takes milliseconds, and a socket with room never makes the loop wait.
                await asyncio.sleep(0)

        if self.as_json:
            return StreamingResponse(games(), media_type=NDJSON)
        return StreamingResponse(games(), media_type=PGN, headers=_download(file_name))

    def _written(self, export: Export) -> bytes:
        if not self.as_json:
            return self._pgn(export).encode()
        game = exported(export)
        if not self.moves:
            del game["moves"]
        if not self.clocks:
            del game["clocks"]
        if self.pgn_in_json:
            game["pgn"] = self._pgn(export)
        if self.last_fen:
            game["lastFen"] = board_after(ply.uci for ply in export.record.plies).fen()
        return line(game)

    def _pgn(self, export: Export) -> str:
        return export.pgn(tags=self.tags, moves=self.moves, clocks=self.clocks) + TWO_BLANK_LINES


def _download(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="flagfall-{name}.pgn"'}
