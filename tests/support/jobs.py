"""Jobs for worker processes, which must be able to import them."""

import os


def die_once(marker):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return os.getpid()
