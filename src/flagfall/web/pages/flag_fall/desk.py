"""Where the page's questions are answered, apart from the workers that live games use."""

import asyncio
from collections.abc import Callable

import chess

from flagfall.refusal import Refused
from flagfall.verdict.budget import DEFAULT_POSITIONS, MAX_POSITIONS
from flagfall.verdict.position import read_fen
from flagfall.web.pages.flag_fall.guide import Guide, write_guide
from flagfall.web.pages.flag_fall.lane import Lane
from flagfall.web.pages.flag_fall.pgn import final_fen
from flagfall.web.pages.flag_fall.ruling import Ruling, rule_on

LONGEST_TEXT = 50_000
TOO_LONG = f"That is too long. Paste one game, of at most {LONGEST_TEXT:,} characters."

# A class of thirty shares one address, and may all press the button together.
CHECKS_A_MINUTE, CHECKS_EACH, CHECKS_AT_ONCE = 240, 40, 200
LONGER_A_MINUTE, LONGER_EACH, LONGER_AT_ONCE = 4, 2, 8
WAIT_FOR_GUIDE_SECONDS = 2


class Desk:
    """Longer searches have a lane of their own, so that no ordinary question waits for one."""

    def __init__(self, now: Callable[[], int]) -> None:
        self._quick = Lane("checks", a_minute=CHECKS_A_MINUTE, each=CHECKS_EACH, at_once=CHECKS_AT_ONCE, now=now)
        self._slow = Lane(
            "longer searches", a_minute=LONGER_A_MINUTE, each=LONGER_EACH, at_once=LONGER_AT_ONCE, now=now
        )
        self._guide: asyncio.Task[Guide] | None = None

    async def position(self, address: str, text: str) -> chess.Board:
        """Reads a FEN, or the final position of a PGN."""
        text = text.replace("\r\n", "\n").lstrip("\ufeff").strip()
        if not text:
            raise Refused("Set up a position, or paste a FEN or a PGN.")
        if len(text) > LONGEST_TEXT:
            raise Refused(TOO_LONG)
        is_fen = text[0] not in "[{;%" and "/" in text.split(maxsplit=1)[0]
        return read_fen(text if is_fen else await self._quick.ask(address, final_fen, text))

    async def ruling(self, address: str, fen: str, flagged: chess.Color) -> Ruling:
        return await self._quick.ask(address, rule_on, fen, flagged, DEFAULT_POSITIONS)

    async def longer_ruling(self, address: str, fen: str, flagged: chess.Color) -> Ruling:
        return await self._slow.ask(address, rule_on, fen, flagged, MAX_POSITIONS)

    async def guide(self) -> Guide | None:
        """Written once, for the first who asks. None if it is still not ready after a short wait."""
        if self._guide is None:
            self._guide = asyncio.create_task(self._slow.run(write_guide))
            # A server that stops meanwhile refuses the job, and nobody may be left to hear it.
            self._guide.add_done_callback(lambda task: task.cancelled() or task.exception())
        ready, _ = await asyncio.wait([self._guide], timeout=WAIT_FOR_GUIDE_SECONDS)
        return self._guide.result() if ready else None

    def close(self) -> None:
        self._quick.close()
        self._slow.close()
