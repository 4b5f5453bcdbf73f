"""Soaks that are too long for the suite, so this file's name keeps them out. `make soak` runs them."""

import os

import pytest

from tests.support import time_of_day
from tests.support.cluster.nodes import Nodes
from tests.support.server import Server
from tests.support.soak.checks import Audit
from tests.support.soak.runner import Soak

FAULTS = int(os.environ.get("SOAK_FAULTS", 50))
SEED = int(os.environ.get("SOAK_SEED", 1))

pytestmark = pytest.mark.timeout(120 + 30 * FAULTS)


def soak_and_check(servers, *strikes, leeway_ms):
    soak = Soak(servers, SEED)
    soak.run(FAULTS, *strikes)
    audit = Audit(soak)
    print(f"{audit.summary()}; at most {audit.most_charged_ms()} ms were charged after a fault")
    audit.check_all(leeway_ms)


def test_one_server_with_kills(server):
    soak_and_check([server], Soak.kill, leeway_ms=0)


def test_one_server_with_stalls_and_jumps_of_the_time_of_day(tmp_path):
    time_of_day.shift(tmp_path, 0)
    with Server(tmp_path) as server:
        soak_and_check([server], Soak.jump, Soak.stall, Soak.kill, leeway_ms=0)


def test_one_server_on_postgresql(postgres, tmp_path):
    with Server(tmp_path, database=postgres.url_of_new_database()) as server:
        soak_and_check([server], Soak.kill, leeway_ms=0)


def test_two_nodes(postgres, tmp_path):
    with Nodes(postgres.url_of_new_database(), tmp_path) as nodes:
        # Players go on through the other node, and their thinking there is rightly charged.
        soak_and_check(nodes.both, Soak.kill, Soak.freeze, Soak.stop, leeway_ms=1500)
