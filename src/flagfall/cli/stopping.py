"""Stopping a server that has not yet begun to serve."""

import os
import signal


def stop_at_once_when_asked() -> None:
    """Until the web server takes these signals over, nobody has been promised anything.

    An exception could land anywhere, say in an import that swallows it. Exiting is safe: each write is a transaction,
    the system drops the folder's lock, and the workers follow.
    """
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: os._exit(0))
