"""The examples in docs/api.md."""

import re
import subprocess
import sys
from pathlib import Path

import chess
import pytest

from flagfall.rules.house.roster import LADDER

MANUAL = (Path(__file__).parents[4] / "docs/api.md").read_text(encoding="utf-8")
ADDRESS = "http://127.0.0.1:8064"


def example(heading):
    return re.search(rf"# {heading}\n.*?```python\n(.*?)```", MANUAL, re.DOTALL).group(1)


def test_the_first_example_gets_a_game(shared_server, capsys):
    token = shared_server.token("Reader", organiser=True)
    exec(example("The HTTP API").replace(ADDRESS, shared_server.url), {"TOKEN": token})
    assert capsys.readouterr().out.strip() in [character.name for character in LADDER]


@pytest.fixture
def bot(shared_server, tmp_path):
    (tmp_path / "bot.py").write_text(example("A bot"), encoding="utf-8")
    command = [sys.executable, tmp_path / "bot.py", shared_server.url, shared_server.token("Dice", bot=True)]
    with (tmp_path / "errors").open("w") as errors, subprocess.Popen(command, stderr=errors) as process:
        yield
        process.kill()
    assert (tmp_path / "errors").read_text() == ""


def test_the_bot_accepts_challenges_and_plays_either_colour(shared_server, bot):
    person = shared_server.client("Ann")
    events = person.board.stream_incoming_events()
    for colour in chess.COLORS:
        wanted = {"clock_limit": 300, "clock_increment": 0, "color": chess.COLOR_NAMES[colour]}
        game = person.challenges.create("Dice", rated=False, **wanted)["id"]
        next(event for event in events if event["type"] == "gameStart")
        board = chess.Board()
        for line in person.board.stream_game_state(game):
            state = line.get("state", line)
            for uci in state["moves"].split()[board.ply() :]:
                board.push_uci(uci)
            if state["status"] != "started":
                break
            if board.ply() >= 30 and board.turn == colour:
                person.board.resign_game(game)
            elif board.turn == colour:
                person.board.make_move(game, min(move.uci() for move in board.legal_moves))
        assert board.ply() >= 30 or board.is_game_over(claim_draw=True)
