"""Positions for the flag-fall page, and a server whose solver gives up early."""

import sys

from tests.support.processes import MAIN

LONE_KNIGHT = "r6k/8/7K/4N3/8/8/8/qr6 b - - 0 1"
LOCKED = "2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - -"
FAR_FROM_MATE = "8/8/8/4k3/8/8/P7/4K3 b - - 0 1"


def with_settings(**settings):
    """The command of a server with other budgets or limits, so that no test depends on a weakness of the solver."""
    desk = "from flagfall.club.flag_fall import service as desk"
    return sys.executable, "-c", f"{desk}; vars(desk).update({settings}); {MAIN}"
