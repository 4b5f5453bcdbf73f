import pytest

from flagfall.infra import metrics
from flagfall.web.server import guard
from flagfall.web.server.edge.limits import FREE_RELOADS, LONGEST_RELOAD_PAUSE_SECONDS, RELOAD_PAUSE_SECONDS
from flagfall.web.server.edge.reloads import BREAK_MS, PLAY_LASTS_MS, Reloads


class Visits:
    def __init__(self):
        self.now = 0
        self._reloads = Reloads(lambda: self.now)

    def pauses(self, times, session="ann", path="/watch"):
        self.now += 100
        return [self._reloads.pause_for("127.0.0.1", session, path) for _ in range(times)]


def test_during_play_only_the_one_who_keeps_reloading_waits_and_only_until_a_break():
    visits = Visits()
    metrics.MOVES.inc()
    assert visits.pauses(FREE_RELOADS + 2) == [0] * FREE_RELOADS + [RELOAD_PAUSE_SECONDS, 2 * RELOAD_PAUSE_SECONDS]
    assert visits.pauses(1, session="ben") == visits.pauses(1, path="/games") == [0]
    visits.now += 1000 + BREAK_MS
    assert visits.pauses(1) == [0]


def test_those_who_keep_reloading_share_their_turns_and_the_wait_has_a_bound():
    visits, people = Visits(), [f"visitor {number}" for number in range(12)]
    for person in people:
        visits.pauses(FREE_RELOADS, person)
    metrics.MOVES.inc()
    waits = [visits.pauses(1, person)[0] for person in people]
    assert waits[:3] == pytest.approx([0.5, 0.9, 1.3])
    assert max(waits) == LONGEST_RELOAD_PAUSE_SECONDS
    visits.now += LONGEST_RELOAD_PAUSE_SECONDS * 1000
    assert visits.pauses(1, people[-1]) == [RELOAD_PAUSE_SECONDS], "Waiting for a turn is no break."


def test_nobody_waits_while_no_moves_are_made():
    visits = Visits()
    assert not any(visits.pauses(2 * FREE_RELOADS))
    metrics.MOVES.inc()
    assert visits.pauses(1) == [RELOAD_PAUSE_SECONDS]
    visits.now += PLAY_LASTS_MS
    assert not any(visits.pauses(2 * FREE_RELOADS))


@pytest.mark.anyio
async def test_the_server_counts_pages_but_not_posts_or_static_files(bench, monkeypatch):
    counted = []
    monkeypatch.setattr(guard.Reloads, "pause_for", lambda _, *visit: counted.append(visit) or 0.001)
    caller = await (await bench()).call()
    for path, method in ("/watch?page=2", "GET"), ("/watch", "POST"), ("/static/page.js", "GET"):
        assert await caller.ask(path, method, cookie="flagfall=ann") == 200
    assert counted == [("127.0.0.1", "flagfall=ann", "/watch")]
