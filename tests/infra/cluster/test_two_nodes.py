"""Real nodes, PostgreSQL and NATS."""

import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import berserk
import pytest
from berserk.exceptions import ResponseError

from tests.support.api import entrant, new_arena, paired, play
from tests.support.cluster.nodes import lines, through
from tests.support.games import SCHOLARS_MATE
from tests.support.processes import run
from tests.support.server import until

OPENING = "e2e4 e7e5 g1f3"


def game_owned_by(nodes, owner):
    """A game between friends, three plies old. Black is to move, and Black's clock is running."""
    for number in range(40):
        white, black = owner.client(f"White {number}"), owner.client(f"Black {number}")
        game = white.challenges.create(f"Black {number}", True, clock_limit=300, clock_increment=0, color="white")["id"]
        black.challenges.accept(game)
        if nodes.owner_of(f"games/{game}") is owner:
            play(game, white, black, OPENING)
            return game, white, black
    raise AssertionError("The node is given no games.")


def state(node, client, game):
    return next(lines(node, client, f"/api/board/game/stream/{game}"))["state"]


def moves_after(known, stream):
    """Lines that only change the clocks are passed over."""
    return next(line["moves"] for line in stream if line["moves"] != known).removeprefix(f"{known} ")


class Clocks:
    """Read just before a fault. Only the time from then to the fault may be charged."""

    def __init__(self, node, client, game):
        self._began, self._before = time.monotonic(), state(node, client, game)

    def fault_has_begun(self):
        self._chargeable_ms = (time.monotonic() - self._began) * 1000

    def check(self, after):
        assert (after["moves"], after["wtime"]) == (self._before["moves"], self._before["wtime"])
        assert after["btime"] >= self._before["btime"] - self._chargeable_ms


def test_any_node_takes_any_request_or_socket(nodes):
    one, two = nodes.both
    organiser, arena = new_arena(one)
    game, white, black = paired(entrant(one, arena), entrant(two, arena))
    streams = [lines(node, white, f"/api/board/game/stream/{game}") for node in nodes.both]
    assert [next(stream)["type"] for stream in streams] == ["gameFull"] * 2
    moves = SCHOLARS_MATE.split()
    for ply, uci in enumerate(moves):
        through(nodes.both[ply // 2 % 2], (white, black)[ply % 2]).board.make_move(game, uci)
    for stream in streams:
        assert [line["moves"].split() for line in stream] == [moves[: ply + 1] for ply in range(len(moves))]
    for node in nodes.both:
        until(lambda node=node: next(through(node, organiser).tournaments.stream_results(arena))["score"] == 2)
        with pytest.raises(ResponseError, match="The game is over"):
            through(node, black).board.make_move(game, "a7a6")
        assert white.session.get(f"{node.url}/api/board/game/stream/no%00game").status_code == 404

    visitor = one.player("Visitor")
    with visitor.socket("/socket/page") as page:
        page.recv(30)
        assert visitor.post(f"{two.url}/sign-out", allow_redirects=False).ok
        assert json.loads(page.recv(30)) == {"type": "Go", "url": "/"}


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP, signal.SIGTERM], ids=lambda fault: fault.name)
def test_other_node_takes_the_games_and_arenas_with_no_move_lost_and_no_clock_charged(nodes, fault):
    organiser, arena = new_arena(nodes.both[0])
    lost = nodes.owner_of(f"arenas/{arena}")
    spared = nodes.other_than(lost)
    entrants = entrant(spared, arena), entrant(spared, arena)
    arena_game, loser, _ = paired(*entrants)
    game, white, black = game_owned_by(nodes, lost)
    watching = lines(spared, white, f"/api/board/game/stream/{game}")
    next(watching)

    clocks = Clocks(spared, black, game)
    # A connection that was kept alive could pass its idle limit during the freeze, and be closed on waking.
    anew = berserk.Client(berserk.TokenSession(black.session.token), base_url=lost.url)
    lost.process.send_signal(fault)
    try:
        if fault == signal.SIGTERM:
            assert lost.process.wait(30) == 0
        clocks.fault_has_begun()
        with ThreadPoolExecutor() as pool:
            # It waits in the frozen node, which on waking still thinks that the game is its own.
            stale = fault == signal.SIGSTOP and pool.submit(anew.board.make_move, game, "a7a6")
            try:
                clocks.check(next(watching))
                clocks.check(state(spared, black, game))
                through(spared, black).board.make_move(game, "b8c6")
            finally:
                lost.process.send_signal(signal.SIGCONT)
        assert not stale or stale.exception().status_code in (400, 503)
    finally:
        lost.process.send_signal(signal.SIGCONT)
    assert moves_after(OPENING, watching) == "b8c6"

    loser.board.resign_game(arena_game)
    until(lambda: next(through(spared, organiser).tournaments.stream_results(arena))["score"] == 2)
    if fault != signal.SIGSTOP:
        lost.start()
    until(nodes.all_serving)
    through(lost, white).board.make_move(game, "f1b5")
    assert moves_after(f"{OPENING} b8c6", watching) == "f1b5"
    stored = nodes.query("SELECT uci FROM moves WHERE game_id = %s ORDER BY ply", game)
    assert " ".join(uci for (uci,) in stored) == f"{OPENING} b8c6 f1b5"


def test_player_whose_socket_was_on_a_lost_node_is_not_charged_by_the_games_owner(nodes):
    owner, lost = nodes.both
    game, white, black = game_owned_by(nodes, owner)
    at_the_board = lines(lost, black, f"/api/board/game/stream/{game}")
    watching = lines(owner, white, f"/api/board/game/stream/{game}")
    next(at_the_board), next(watching)
    clocks = Clocks(lost, black, game)
    lost.kill()
    clocks.fault_has_begun()
    clocks.check(next(watching))


def test_node_stops_cleanly_while_requests_wait_for_a_frozen_owner(nodes):
    owner, other = nodes.both
    game, _, black = game_owned_by(nodes, owner)
    visitor = other.player("Visitor")
    owner.process.send_signal(signal.SIGSTOP)
    try:
        with ThreadPoolExecutor() as pool, visitor.socket(f"/socket/game/{game}"):
            move = pool.submit(black.session.post, f"{other.url}/api/board/game/{game}/move/b8c6")
            time.sleep(0.2)
            assert other.stop() == 0
    finally:
        owner.process.send_signal(signal.SIGCONT)
    # On a slow machine the takeover may come first, and then the move is made.
    assert move.result().ok or (move.result().status_code, "stopping" in move.result().json()["error"]) == (503, True)
    assert "Traceback" not in other.errors


@pytest.mark.parametrize("service", ["postgres", "nats"])
def test_lost_service_refuses_moves_charges_nobody_and_recovers(nodes, postgres, service):
    owner, other = nodes.both
    game, white, black = game_owned_by(nodes, owner)
    watching = lines(other, white, f"/api/board/game/stream/{game}")
    next(watching)
    clocks, service = Clocks(other, black, game), postgres if service == "postgres" else nodes.nats
    service.stop()
    try:
        clocks.fault_has_begun()
        until(lambda: black.session.get(f"{owner.url}/healthz").status_code == 503)
        refusal = black.session.post(f"{owner.url}/api/board/game/{game}/move/b8c6")
        assert (refusal.status_code, "database" in refusal.json()["error"]) == (503, True)
    finally:
        service.start()
    clocks.check(next(watching))
    until(nodes.all_serving)
    black.board.make_move(game, "b8c6")
    assert moves_after(OPENING, watching) == "b8c6"


def test_node_that_cannot_reach_the_others_is_refused(nodes, tmp_path):
    serve = "serve", "--data", tmp_path / "third", "--port", 0, "--database", nodes.database
    assert "give each --nats" in run(*serve).stderr
    nodes.nats.stop()
    refusal = run(*serve, "--nats", nodes.nats.url.replace("//", "//club:hush@"))
    assert (refusal.returncode, "Cannot reach NATS" in refusal.stderr, "hush" in refusal.stderr) == (1, True, False)
