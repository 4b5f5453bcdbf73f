"""`kill -9` on a real server in an arena. `tests/faults/` does it at random."""

import time

from tests.support.api import entrant, new_arena, paired, play
from tests.support.games import SCHOLARS_MATE


def test_clocks_standings_and_fire_are_the_same_after_a_kill(server):
    organiser, arena = new_arena(server)
    champion, other = entrant(server, arena), entrant(server, arena)
    for _ in range(2):
        other.board.resign_game(paired(champion, other)[0])
    game, white, black = paired(champion, other)
    play(game, white, black, SCHOLARS_MATE[:19])
    table = list(organiser.tournaments.stream_results(arena, sheet=True))
    before = next(white.board.stream_game_state(game))["state"]
    server.kill()
    time.sleep(2)
    server.start()
    after = next(white.board.stream_game_state(game))["state"]
    assert (after["moves"], after["btime"]) == (before["moves"], before["btime"])
    assert after["wtime"] > before["wtime"] - 2000
    assert list(organiser.tournaments.stream_results(arena, sheet=True)) == table
    assert table[0]["sheet"] == {"scores": "22", "fire": True}
    other.board.resign_game(game)
    assert next(organiser.tournaments.stream_results(arena))["score"] == 8
