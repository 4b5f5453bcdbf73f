"""Seeded games, replaying one over two sockets, and reporting how it went."""

import asyncio
import json
import statistics
import time
from dataclasses import dataclass
from random import Random

import chess
import msgspec
from websockets.asyncio.client import ClientConnection, connect


@dataclass(frozen=True)
class Script:
    moves: list[str]
    thinking: list[float]
    """Seconds before each move."""


def scripts(count: int, plies: int, pace: float) -> list[Script]:
    """Random legal games that last about `plies` plies, at `pace` seconds a move on average."""
    rng, made = Random(1), []
    for _ in range(count):
        board, length = chess.Board(), rng.randint(plies * 9 // 10, plies * 11 // 10)
        while len(board.move_stack) < length and not board.is_game_over() and not board.is_repetition(3):
            board.push(rng.choice(list(board.legal_moves)))
        moves = [move.uci() for move in board.move_stack]
        made.append(Script(moves, [rng.uniform(0, 2 * pace) for _ in moves]))
    return made


async def open_socket(url: str, session: str = "") -> ClientConnection:
    """Returns once the server's first message has come."""
    headers = {"Cookie": f"flagfall={session}"} if session else {}
    socket = await connect(
        url.replace("http", "ws"), additional_headers=headers, proxy=None, ping_interval=None, open_timeout=60
    )
    await socket.recv()
    return socket


async def replay(script: Script, white: ClientConnection, black: ClientConnection) -> list[float]:
    """Plays the game to its end. Returns the seconds from each move sent to the opponent told."""
    delays, over = [], False
    for ply, (uci, thinking) in enumerate(zip(script.moves, script.thinking, strict=True)):
        mover, opponent = (black, white) if ply % 2 else (white, black)
        await asyncio.sleep(thinking)
        sent = time.perf_counter()
        await _send(mover, {"type": "Move", "uci": uci, "ply": ply, "thought_ms": round(thinking * 1000)})
        told = msgspec.json.decode(await opponent.recv())
        delays.append(time.perf_counter() - sent)
        await mover.recv()
        over = told["type"] == "State" and told["result"] is not None
        if told.get("uci") != uci and not (over and ply == len(script.moves) - 1):
            raise RuntimeError(f"After {uci} the opponent was told {told}")
    if not over:
        await _send(white, {"type": "Resign"})
        await asyncio.gather(white.recv(), black.recv())
    await asyncio.gather(white.close(), black.close())
    return delays


async def _send(socket: ClientConnection, message: object) -> None:
    await socket.send(msgspec.json.encode(message), text=True)


def percentile_ms(seconds: list[float], percentile: int) -> float:
    return round(statistics.quantiles(seconds, n=100)[percentile - 1] * 1000, 2)


def report(figures: dict[str, object], *, as_json: bool) -> None:
    print(json.dumps(figures) if as_json else "\n".join(f"{name:32}{value}" for name, value in figures.items()))
