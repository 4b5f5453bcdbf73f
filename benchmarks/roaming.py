"""Replaying a game as two pages would behind a load balancer: each connects to any node, and again when it is lost."""

import asyncio
import time
from contextlib import suppress
from random import Random
from typing import NamedTuple

import msgspec
from replay import Script
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

# As in frontend/shared/socket.ts.
QUIET_SECONDS = 5
ANSWER_SECONDS = 4
RETRY_SECONDS = 0.3


class Turn(NamedTuple):
    ready: float
    """When the mover had finished thinking."""
    told: float
    overcharged_ms: int
    """What the move took off the clock, beyond the time that the mover thought."""


async def connected(url: str, session: str) -> ClientConnection:
    address, headers = url.replace("http", "ws"), {"Cookie": f"flagfall={session}"}
    return await connect(address, additional_headers=headers, proxy=None, ping_interval=None, open_timeout=None)


class RoamingGame:
    def __init__(self, urls: list[str], id: str, white: str, black: str, script: Script) -> None:
        self._urls, self.id, self._sessions, self._thinking = urls, id, (white, black), script.thinking
        # The last move might end the game.
        self.moves = script.moves[:-1]
        self.turns: list[Turn] = []
        self._pages = [Page(id, side) for side in (0, 1)]

    @property
    def is_played_out(self) -> bool:
        return len(self.turns) == len(self.moves)

    async def play(self) -> None:
        async with asyncio.TaskGroup() as group:
            for page, session in zip(self._pages, self._sessions, strict=True):
                group.create_task(page.stay_connected(self._urls, f"/socket/game/{self.id}", session))
            for ply, uci in enumerate(self.moves):
                mover = self._pages[ply % 2]
                await mover.until(ply)
                before = mover.own_ms
                await asyncio.sleep(thinking := self._thinking[ply])
                ready = time.monotonic()
                # It claims no lag, since the refund would hide what an outage cost.
                await mover.make({"type": "Move", "uci": uci, "ply": ply})
                await self._pages[1 - ply % 2].until(ply + 1)
                await mover.until(ply + 1)
                self.turns.append(Turn(ready, time.monotonic(), before - mover.own_ms - round(thinking * 1000)))


class Page:
    def __init__(self, game: str, side: int) -> None:
        self._key, self._rng = ("white_ms", "black_ms")[side], Random(f"{game}{side}")
        self._plies, self.own_ms = -1, 0
        """The time that its player had after their last move."""
        self._side = side
        self._socket: ClientConnection | None = None
        self._unanswered: dict[str, object] | None = None
        self._news = asyncio.Event()

    async def until(self, plies: int) -> None:
        while self._plies < plies:
            self._news.clear()
            await self._news.wait()

    async def make(self, move: dict[str, object]) -> None:
        self._unanswered = move
        with suppress(WebSocketException):
            await self._send_move()

    async def stay_connected(self, urls: list[str], path: str, session: str) -> None:
        """The load balancer is taken to try the other node after one fails."""
        choice = self._rng.randrange(len(urls))
        while True:
            try:
                async with asyncio.timeout(ANSWER_SECONDS):
                    self._socket = socket = await connected(urls[choice % len(urls)] + path, session)
                await self._listen(socket)
            except (OSError, WebSocketException):
                choice += 1
            finally:
                if self._socket:
                    self._socket.transport.abort()
                self._socket = None
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self, socket: ClientConnection) -> None:
        while True:
            try:
                async with asyncio.timeout(QUIET_SECONDS):
                    text = await socket.recv()
            except TimeoutError:
                await socket.send("ping")
                async with asyncio.timeout(ANSWER_SECONDS):
                    text = await socket.recv()
            message = msgspec.json.decode(text)
            if message["type"] in ("State", "Moved"):
                plies = message["ply"] if "ply" in message else len(message["positions"]) - 1
                if plies < self._plies or message.get("result"):
                    raise RuntimeError(f"After {self._plies} plies a page was told {message}")
                if self._plies < 0 or plies % 2 != self._side:
                    self.own_ms = message["clock"][self._key]
                if self._unanswered and self._unanswered["ply"] != plies:
                    self._unanswered = None
                self._plies = plies
                self._news.set()
            if message["type"] == "Refused":
                await asyncio.sleep(RETRY_SECONDS)
            if message["type"] in ("State", "Refused"):
                await self._send_move()

    async def _send_move(self) -> None:
        if self._socket and self._unanswered:
            await self._socket.send(msgspec.json.encode(self._unanswered), text=True)
