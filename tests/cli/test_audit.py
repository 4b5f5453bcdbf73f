import csv
import gzip
import io
import json
import os
import subprocess

import pytest

from tests.support.pgn import game, wrongly_drawn, wrongly_lost
from tests.support.processes import FLAGFALL, run


@pytest.fixture
def saved(tmp_path):
    def save(content, name="games.pgn"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def test_wrong_results_come_in_file_order_and_the_rest_are_counted(saved):
    others = game(Termination="Normal") * 60 + game(Variant="Horde") + game(TimeControl="15'/game & 10\"/move")
    first = saved((wrongly_lost() + others) * 12)
    second = saved(gzip.compress(wrongly_drawn().encode()), "more")
    done = run("audit", first, second, "--json")
    found = [(each["file"], each["game"], each["result"]) for each in map(json.loads, done.stdout.splitlines())]
    assert found == [*((str(first), 1 + 63 * index, "1/2-1/2") for index in range(12)), (str(second), 1, "1-0")]
    assert done.returncode == 0
    assert "Read 757 games: 720 not marked as ended on time, 25 judged, 12 could not be judged." in done.stderr
    assert "13 games (12 should be drawn, 1 won)" in done.stderr
    assert f"Could not judge 12 games: a variant with other rules.\n  {first}, game 62: Horde" in done.stderr
    assert "a malformed tag in 12 games" in done.stderr
    assert "and 2 more" in done.stderr


def test_names_stay_text_in_the_table_and_in_a_spreadsheet(saved):
    path = saved(wrongly_lost(White="=1+1", Black="[red]Zoë\x1b[2J", Event="a, b") + game(Variant="\x1b[2J"))
    table = run("audit", path)
    assert "[red]Zoë" in table.stdout
    assert "\x1b" not in table.stdout + table.stderr
    (row,) = csv.DictReader(io.StringIO(run("audit", path, "--csv").stdout.removeprefix("\ufeff")))
    assert (row["white"], row["event"], row["result"], row["can_mate"]) == ("'=1+1", "a, b", "1/2-1/2", "false")


def test_standard_input_is_read_under_the_chosen_rule():
    command = [*FLAGFALL, "audit", "-", "--json", "--rules", "lichess"]
    done = subprocess.run(
        command, input=gzip.compress((wrongly_lost() + wrongly_drawn()).encode()), capture_output=True
    )
    assert json.loads(done.stdout)["game"] == 2


def test_archive_that_is_cut_short_is_audited_and_then_fails(saved):
    done = run("audit", saved(gzip.compress((wrongly_lost() + game()).encode())[:-4]), "--json")
    assert (done.returncode, json.loads(done.stdout)["game"]) == (1, 1)
    assert "read only in part: the archive is cut short" in done.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "Cannot read"), (b"name,rating\n", "no PGN game"), (b"PK\x03\x04", "zip archive")],
)
def test_bad_file_is_refused_before_any_other_is_audited(saved, tmp_path, content, cause):
    bad = tmp_path / "absent" if content is None else saved(content, "bad")
    done = run("audit", saved(wrongly_lost() * 200), bad)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert cause in done.stderr


def test_progress_is_drawn_on_a_terminal_and_the_listing_stays_apart(saved):
    screen, terminal = pytest.importorskip("pty").openpty()
    command = [*FLAGFALL, "audit", "--json", saved(wrongly_lost())]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    drawn = os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
    assert b"0%" in drawn
    assert json.loads(done.stdout)["game"] == 1


def test_empty_files_are_a_warning_and_unknown_endings_are_counted(saved):
    empty = [saved(content, f"round{number}") for number, content in enumerate(["", "\ufeff\r\n", "% To come\n"])]
    done = run("audit", *empty, saved(wrongly_lost() + game(Termination="Mira ŝakis") * 2), "--json")
    assert (done.returncode, json.loads(done.stdout)["game"], done.stderr.count("is empty")) == (0, 1, 3)
    assert "Did not understand the ending of 2 games" in done.stderr
    assert "game 2: Mira ŝakis" in done.stderr
    alone = run("audit", empty[0])
    assert (alone.returncode, "no PGN game" in alone.stderr) == (1, True)
