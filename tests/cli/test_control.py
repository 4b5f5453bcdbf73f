import json
import subprocess

import pytest
import requests

from tests.support.processes import FLAGFALL, run


def test_command_and_route_give_the_same_json(shared_server):
    report = json.loads(run("control", "--json", "40/90, SD/30; +30").stdout)
    assert report["periods"][1] == {"moves": None, "seconds": 1800, "increment": 30, "delay": 0}
    assert report["categories"] == {
        "fide": "standard",
        "lichess": "classical",
        "chesscom": "rapid",
        "uschess": "regular",
    }
    assert (report["kind"], report["max_game_seconds"], report["warnings"]) == ("clock", 16800, [])
    assert (
        requests.get(f"{shared_server.url}/api/time-control", {"tc": "40/5400+30:1800+30", "pgn": True}).json()
        == report
    )
    assert "byo-yomi" in requests.get(f"{shared_server.url}/api/time-control", {"tc": "10 byoyomi"}).json()["error"]

    plan = json.loads(run("plan", "15+10", "--rounds", 2, "--start", "2027-01-15T18:00", "--json").stdout)
    assert plan["ends"] == "2027-01-15T19:38"
    assert (
        requests.get(f"{shared_server.url}/api/plan", {"tc": "15+10", "rounds": 2, "start": "2027-01-15T18:00"}).json()
        == plan
    )


def test_each_line_is_answered_before_the_next_is_sent_and_a_bad_one_stops_nothing():
    command = [*FLAGFALL, "control", "--json", "--pgn", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        answers = []
        for line in (b"\xef\xbb\xbf180+2\r\n", b"soon\n", b"90\xb4+30\n", b"\n", b"?\n"):
            process.stdin.write(line)
            process.stdin.flush()
            answers.append(json.loads(process.stdout.readline()).get("kind", "error"))
    assert answers == ["clock", "error", "error", "error", "unknown"]


def test_in_words(tmp_path):
    assert "15 min + 60 \u00d7 10 s = 25 min" in run("control", "15|10").stdout
    assert "12+3     165 min  rapid" in run("plan", "--hours", 3, "--rounds", 5).stdout
    assert "18:49" in run("plan", "15+10", "--rounds", 2, "--start", "18:00", "--ics", tmp_path / "rounds.ics").stdout
    assert (tmp_path / "rounds.ics").read_text().count("BEGIN:VEVENT") == 2


@pytest.mark.parametrize("arguments", [["control", "soon"], ["control", "3+2", "--moves", 0], ["plan", "--rounds", 3]])
def test_error_is_one_line(arguments):
    result = run(*arguments)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
