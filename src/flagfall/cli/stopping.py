"""Stopping a server that has not yet begun to serve."""

import os
import signal
import socket
import threading


def stop_at_once_when_asked() -> None:
    """Until the web server takes these signals over, nobody has been promised anything.

    An exception could land anywhere, say in an import that swallows it. Exiting is safe: each write is a transaction,
    the system drops the folder's lock, and the workers follow.
    """
    heard, told = socket.socketpair()
    told.setblocking(False)
    signal.set_wakeup_fd(told.fileno(), warn_on_full_buffer=False)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, _exit)
    threading.Thread(target=_listen, args=(heard, told), name="stopping", daemon=True).start()


def _exit(*_: object) -> None:
    os._exit(0)


def _listen(heard: socket.socket, told: socket.socket) -> None:
    """A handler must wait for the main thread, which may be deep in an upgrade, or waiting for the database's lock."""
    with heard, told:
        while number := heard.recv(1):
            if signal.getsignal(number[0]) is _exit:
                _exit(number[0], None)
