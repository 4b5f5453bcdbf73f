"""Short soaks. `make soak` runs the long ones."""

import pytest

from tests.support import time_of_day
from tests.support.processes import CAN_FORK
from tests.support.server import Server
from tests.support.soak.checks import Audit
from tests.support.soak.runner import Soak

KILLS = 12
"""Enough for a large arena to end among them, and a small one to begin."""


def test_all_that_was_acknowledged_is_there_exactly_once_after_kills(server):
    soak = Soak([server], seed=1)
    soak.run(KILLS, Soak.kill)
    # So few kills may all fall before a cup is seen.
    soak.note_first_winner()
    server.kill()
    server.start()
    audit = Audit(soak)
    print(audit.summary())
    audit.check_all()
    assert {game.reason for game in audit.games.values()} >= {"mate", "resignation", "agreement"}
    assert soak.told.badges
    assert soak.told.cups


@pytest.mark.skipif(not CAN_FORK, reason="Only a forked server's time of day can be set.")
def test_no_clock_is_charged_for_stalls_or_for_jumps_of_the_time_of_day(tmp_path, database):
    time_of_day.shift(tmp_path, 0)
    with Server(tmp_path, database=database) as server:
        soak = Soak([server], seed=9)
        soak.run(6, Soak.jump, Soak.stall, Soak.kill)
        audit = Audit(soak)
        print(audit.summary())
        audit.check_all()
    assert soak.stalls
    assert soak.faults
    assert min(soak.shifts) < 0 < max(soak.shifts)
