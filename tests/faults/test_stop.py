"""Stopping a real server, kindly and otherwise."""

import signal
import sys
from contextlib import suppress

import psutil
import pytest
from requests.exceptions import ChunkedEncodingError
from websockets.exceptions import ConnectionClosed

from tests.support.api import entrant, new_arena
from tests.support.faults import locked_database
from tests.support.server import until
from tests.support.soak.checks import Audit
from tests.support.soak.runner import Soak

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals to send.")


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def my_turn(client):
    return until(lambda: [game for game in client.games.get_ongoing() if game["isMyTurn"]])[0]


def test_busy_arena_is_stopped_cleanly_with_nothing_lost_and_nobody_charged(server):
    soak = Soak([server], seed=2, players=12)
    soak.run(4, Soak.stop)
    Audit(soak).check_all(leeway_ms=500)
    assert "WARNING" not in server.errors.upper()
    assert "ERROR" not in server.errors.upper()


def test_sockets_and_streams_are_closed_so_that_their_clients_come_back(server):
    _, arena = new_arena(server)
    stream = entrant(server, arena).presence
    with server.player("Visitor").socket(f"/socket/page?arena={arena}") as page:
        assert server.stop() == 0
        with pytest.raises(ConnectionClosed) as closing:
            while page.recv(10):
                pass
    assert closing.value.rcvd.code == 1012, "It says that the service restarts."
    # Lichess's clients reconnect after a broken stream, and take a clean end for the end of their work.
    with pytest.raises(ChunkedEncodingError):
        _ = stream.content


@pytest.mark.parametrize("stop", ["SIGKILL", "SIGTERM", "SIGINT"])
def test_workers_go_with_the_server_and_the_house_plays_on_after_the_restart(server, stop):
    _, arena = new_arena(server, house=True)
    client, process = entrant(server, arena), psutil.Process(server.process.pid)
    game = my_turn(client)
    client.board.make_move(game["gameId"], "a2a3" if game["color"] == "white" else "a7a6")
    workers = until(process.children)
    # A terminal and systemd signal every process, even a worker that is only just starting.
    for target in [process, *([] if stop == "SIGKILL" else workers)]:
        with suppress(psutil.NoSuchProcess):
            target.send_signal(getattr(signal, stop))
    assert server.process.wait(20) == (-signal.SIGKILL if stop == "SIGKILL" else 0)
    until(lambda: all(gone(worker) for worker in workers))
    if stop == "SIGKILL":
        server.start()
        assert my_turn(client)["hasMoved"]


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGINT"])
def test_server_that_is_still_starting_stops_cleanly(server, stop):
    server.stop()
    with locked_database(server):
        server.launch()
        until(lambda: any("sqlite3" in file.path for file in psutil.Process(server.process.pid).open_files()))
        server.process.send_signal(getattr(signal, stop))
        assert server.process.wait(5) == 0
    server.start()
