import asyncio
import socket
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

import pytest
from starlette.responses import PlainTextResponse, StreamingResponse
from starlette.websockets import WebSocket

from flagfall.i18n import verbatim
from flagfall.infra.jobs.service import Jobs
from flagfall.web.server.body_limits import BodyLimit
from flagfall.web.server.edge.limits import CLUB
from flagfall.web.server.edge.options import Edge
from flagfall.web.server.edge.proxy import Proxy
from flagfall.web.server.edge.serving import Server
from flagfall.web.server.guard import Guard
from flagfall.web.server.site import Tools


async def mirror(scope, receive, send):
    """Says what it was told of the request, once all of it has come."""

    async def endless():
        while True:
            yield bytes(2**16)
            await asyncio.sleep(0)

    if scope["type"] == "websocket":
        await (websocket := WebSocket(scope, receive, send)).accept()
        await websocket.receive()
    elif scope["path"] == "/endless":
        await StreamingResponse(endless())(scope, receive, send)
    else:
        while (await receive()).get("more_body"):
            pass
        host = dict(scope["headers"])[b"host"].decode()
        await PlainTextResponse(f"{scope['client'][0]} {scope['scheme']}://{host}")(scope, receive, send)


class Caller:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    async def ask(self, path="/api/x", method="GET", **headers):
        lines = (f"{name.replace('_', '-')}: {value}\r\n" for name, value in {"host": "inner", **headers}.items())
        self.writer.write(f"{method} {path} HTTP/1.1\r\n{''.join(lines)}\r\n".encode())
        return await self.reply()

    async def upgrade(self, **headers):
        key = {"sec_websocket_key": "A" * 22 + "==", "sec_websocket_version": 13}
        return await self.ask("/socket/x", connection="upgrade", upgrade="websocket", **key, **headers)

    async def reply(self):
        first, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        self.headers = dict(line.lower().split(": ", 1) for line in lines)
        self.text = (await self.reader.readexactly(int(self.headers.get("content-length", 0)))).decode()
        return int(first.split()[1])

    async def is_closed(self):
        with suppress(ConnectionError):
            return await self.reader.read() == b""
        return True


class Bench:
    """The real server and guard around `mirror`, in this process, with a time that the test sets."""

    def __init__(self, stack, proxy, limits):
        self.seconds, self._stack = 0, stack
        tools, edge = Tools(lambda: self.seconds * 1000, Jobs()), Edge(replace(CLUB, **limits), proxy)
        guard = Guard(mirror, edge, tools, [BodyLimit("/upload", 2**20, verbatim("Too large."))])
        self.server = Server(guard, edge, tools.begin_to_stop, lambda: self.seconds)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = self.listener.getsockname()

    async def call(self):
        caller = Caller(*await asyncio.open_connection(*self.address))
        self._stack.callback(caller.writer.transport.abort)
        await self.settle()
        return caller

    async def settle(self):
        await asyncio.sleep(0.02)

    async def at(self, seconds):
        await self.settle()
        self.seconds = seconds
        self.server.sweep()
        await self.settle()

    @property
    def connections(self):
        return len(self.server.server_state.connections)


@pytest.fixture
async def bench(caplog):
    async with AsyncExitStack() as stack:

        async def start(*proxy, **limits):
            bench = Bench(stack, Proxy(*proxy), limits)
            serving = asyncio.create_task(bench.server.serve([bench.listener]))
            stack.push_async_callback(asyncio.wait_for, serving, 10)
            stack.callback(setattr, bench.server, "should_exit", True)
            while not bench.server.started:
                await bench.settle()
            return bench

        yield start
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]
