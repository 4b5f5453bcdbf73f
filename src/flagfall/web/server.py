"""Serving the application with uvicorn."""

import gc
import signal
import socket

import uvicorn
from starlette.types import ASGIApp

from flagfall.web.app import create_app
from flagfall.web.site import Site
from flagfall.web.tls import Certificate

LARGEST_SOCKET_MESSAGE = 1024
PING_SECONDS = 10
ALLOCATIONS_A_COLLECTION = 50_000


def configuration(app: ASGIApp, certificate: Certificate | None = None) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        # Addresses hold sign-in codes, so requests are never logged.
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws_max_size=LARGEST_SOCKET_MESSAGE,
        ws_per_message_deflate=False,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        timeout_graceful_shutdown=3,
        ssl_certfile=certificate.chain if certificate else None,
        ssl_keyfile=certificate.key if certificate else None,
    )


def calm_the_collector() -> None:
    """Collections walk every object, and by default they come often enough to delay moves."""
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_A_COLLECTION)


class Server(uvicorn.Server):
    def __init__(self, site: Site, certificate: Certificate | None = None) -> None:
        super().__init__(configuration(create_app(site), certificate))
        self._site = site

    async def serve_until_stopped(self, listener: socket.socket) -> None:
        # uvicorn raises a stop signal again when it is done, which would end the process before the club closes.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, self.handle_exit)
        calm_the_collector()
        await self.serve([listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for stream in self._site.open_streams:
            stream.close()
        await super().shutdown(sockets)
