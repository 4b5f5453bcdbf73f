"""The baseline of moves.py: a bare uvicorn relay with no clock, storage or sign-in.

It checks each move, detects endings and sends the legal moves, all with python-chess, to the game's two sockets.
"""

import socket
from collections import defaultdict
from dataclasses import dataclass, field

import chess
import msgspec
import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from flagfall.web.server.uvicorn_setup import calm_the_collector, configuration


@dataclass
class Table:
    board: chess.Board = field(default_factory=chess.Board)
    sockets: list[Send] = field(default_factory=list)


tables: defaultdict[str, Table] = defaultdict(Table)


def answer(board: chess.Board, text: str) -> dict[str, object]:
    message = msgspec.json.decode(text)
    if message["type"] == "Resign":
        return {"type": "State", "result": "resigned"}
    board.push_uci(message["uci"])
    if board.outcome() or board.halfmove_clock >= 100 or board.is_repetition(3):
        return {"type": "State", "result": "over"}
    legal = " ".join([move.uci() for move in board.generate_legal_moves()])
    return {"type": "Moved", "ply": len(board.move_stack), "uci": message["uci"], "legal": legal}


async def relay(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    table = tables[scope["path"]]
    table.sockets.append(send)
    await send({"type": "websocket.send", "text": '{"type":"State","result":null}'})
    while (message := await receive())["type"] == "websocket.receive":
        reply = {"type": "websocket.send", "text": msgspec.json.encode(answer(table.board, message["text"])).decode()}
        for each in table.sockets:
            await each(reply)


def serve(app: ASGIApp) -> None:
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    print(f"Relaying at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    calm_the_collector()
    uvicorn.Server(configuration(app)).run([listener])


if __name__ == "__main__":
    serve(relay)
