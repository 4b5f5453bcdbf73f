import json
import subprocess
import sys

import chess
import pytest

from tests.support.pgn import FAR_FROM_MATE
from tests.support.processes import FLAGFALL, run

KNIGHT = "r6k/8/7K/4N3/8/8/8/qr6 b - - 0 1"
LOCKED = "2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - -"
QUEEN = "7k/8/6K1/8/8/8/8/1Q6 w - -"
PATIENT = ("--budget", "60")


def test_json_holds_a_line_that_mates():
    report = json.loads(run("verdict", "--json", *PATIENT, KNIGHT).stdout)
    board = chess.Board(KNIGHT)
    for move in report["line"]:
        board.push_uci(move)
    assert (report["result"], report["can_mate"], board.outcome().result()) == ("1-0", True, "1-0")


def test_in_words():
    result, reason, line = run("verdict", *PATIENT, KNIGHT).stdout.splitlines()
    assert (result, "White" in reason) == ("1-0 (FIDE rule)", True)
    assert line.startswith("A possible mate: 1...")
    assert line.endswith("#")
    assert run("verdict", *KNIGHT.split(), "--rules", "ChessCom").stdout.startswith("1/2-1/2")


def test_each_line_is_answered_at_once_and_may_name_who_flagged():
    command = [*FLAGFALL, "verdict", "--json", "--flagged", "Black", *PATIENT, "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        answers = []
        for line in (QUEEN, f"{QUEEN} white", "", "white", "8/8/8/8/8/8/8/8 w - -", f"{LOCKED}\tBLACK "):
            print(line, file=process.stdin, flush=True)
            answers.append(json.loads(process.stdout.readline()).get("result", "error"))
    assert answers == ["1-0", "1/2-1/2", "error", "error", "error", "1/2-1/2"]


def test_spent_budget_leaves_the_loss_standing():
    report = json.loads(run("verdict", "--json", "--budget", 0, FAR_FROM_MATE).stdout)
    assert (report["result"], report["can_mate"], report["decided"]) == ("1-0", None, False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((KNIGHT, "--budget", "nan"), "--budget"),
        ((KNIGHT, "--budget", "-1"), "--budget"),
        (("-", "--rules", "fifa"), "fifa"),
        ((KNIGHT, "--flagged", "red"), "red"),
        (("8/8/8/8/8/8/8/K7 w - -",), "king"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    done = run("verdict", *arguments)
    assert (done.returncode > 0, done.stdout, len(done.stderr.splitlines())) == (True, "", 1)
    assert cause in done.stderr


def test_no_web_or_database_code_is_loaded():
    done = run("verdict", LOCKED, command=[sys.executable, "-X", "importtime", "-m", "flagfall"])
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "flagfall.rules.verdict.timeout" in loaded
    assert not loaded & {"fastapi", "sqlalchemy", "uvicorn"}


def test_dropped_castling_rights_are_noted():
    (note,) = json.loads(run("verdict", "--json", QUEEN.replace("w -", "w Qk")).stdout)["notes"]
    assert "dropped (Qk)" in note
