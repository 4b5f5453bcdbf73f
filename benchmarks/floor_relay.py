"""The floor of moves.py: a relay on Flagfall's own socket path and move generator, with no clock, storage or sign-in.

It does what relay.py does: it checks each move, detects endings and sends the legal moves to the game's two sockets.
"""

from collections import defaultdict
from dataclasses import dataclass, field

import msgspec
from relay import serve
from starlette.types import Receive, Scope, Send

from flagfall.rules.game.board import ending_on_the_board, legal_move
from flagfall.rules.game.diagram import OPENING, Diagram
from flagfall.web.server.sockets.direct_socket import DirectSocketProtocol, encoded, protocol_of


@dataclass
class Table:
    diagram: Diagram = OPENING
    plies: int = 0
    protocols: list[DirectSocketProtocol] = field(default_factory=list)

    def take(self, text: str) -> bool:
        reply = encoded(self._answer(msgspec.json.decode(text)))
        for protocol in self.protocols:
            protocol.write(reply)
        return True

    def _answer(self, message: dict[str, str]) -> dict[str, object]:
        if message["type"] == "Resign":
            return {"type": "State", "result": "resigned"}
        self.diagram, _ = self.diagram.played(legal_move(self.diagram, message["uci"]))
        self.plies += 1
        if ending_on_the_board(self.diagram):
            return {"type": "State", "result": "over"}
        return {"type": "Moved", "ply": self.plies, "uci": message["uci"], "legal": self.diagram.legal}


tables: defaultdict[str, Table] = defaultdict(Table)


async def relay(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    table, protocol = tables[scope["path"]], protocol_of(scope)
    table.protocols.append(protocol)
    protocol.take = table.take
    protocol.write(encoded({"type": "State", "result": None}))
    while (message := await receive())["type"] == "websocket.receive":
        table.take(message["text"])


if __name__ == "__main__":
    serve(relay)
