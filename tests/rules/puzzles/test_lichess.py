import gzip
import os
from pathlib import Path

import pytest

from flagfall.cli.puzzles import puzzles
from flagfall.club.audit.source import zstd
from flagfall.rules.puzzles import lichess
from flagfall.rules.puzzles.lichess import ExistingPuzzles, Tally, new_puzzles
from flagfall.rules.refusal import Refused
from tests.support.puzzles import BACK_RANK, FILE, HEADER, PROMOTION, TWO_MATES, read


def test_first_move_is_the_opponents():
    (puzzle,), _ = read(BACK_RANK)
    assert (puzzle.board().turn, puzzle.asked, puzzle.rating, puzzle.credit) == (True, 2, 1500, "Lichess puzzle ccccc")


@pytest.mark.parametrize(
    "text",
    [
        FILE.removeprefix(HEADER),
        FILE.replace(",", ";").replace("1500", "1.500"),
        "Our puzzles\n\n" + FILE.replace("\n", "\n,,,\n"),
        "\n".join('"' + line.replace(",", '","') + '"' for line in FILE.splitlines()),
        "\n".join(",".join(reversed(line.split(","))) for line in FILE.splitlines()),
    ],
    ids=["no header", "semicolons", "title and empty rows", "quoted", "other order"],
)
def test_file_is_read_as_people_save_it(text):
    assert read(text) == read(FILE)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("1500", "hard", "the rating"),
        ("1500", "9000", "the rating"),
        ("4R1K1", "4R3", "the FEN"),
        ("e2e8", "e2a8", "not legal"),
        ("a7a6", "0000", "not legal"),
        (" e1e8", "", "the solver's last"),
        ("ccccc,", 'ccccc,"', "a column is missing"),
    ],
)
def test_bad_row_is_counted_with_its_reason_and_the_others_are_read(old, new, reason):
    found, tally = read(FILE.replace(BACK_RANK, BACK_RANK.replace(old, new)))
    assert len(found) == 2
    assert reason in str(tally.sentences()[-1]) and str(tally.sentences()[-1]).endswith("1 (first on line 3).")


@pytest.mark.parametrize("text", ["", "name,class\nAda,4b\n", "x" * 20_000])
def test_other_file_is_refused(text):
    with pytest.raises(Refused, match="not a Lichess puzzle file"):
        read(text)


def test_full_band_takes_no_more_while_others_do(monkeypatch):
    monkeypatch.setattr(lichess, "MOST_IN_A_BAND", 1)
    existing = ExistingPuzzles()
    found, tally = read(FILE.replace("1500", "499"), existing)
    assert ([puzzle.rating for puzzle in found], tally.no_room) == ([450, 1900], 1)
    assert read(FILE.replace("1500", "499"), existing)[0] == []


def test_reading_stops_at_the_cap_and_at_the_limit_of_lines(monkeypatch):
    assert str(read(HEADER + "\n" * 50, most_lines=10)[1].stopped) == "the limit is 10 lines"
    monkeypatch.setattr(lichess, "MOST_IMPORTED", 2)
    blocks = iter([TWO_MATES + "\n", BACK_RANK + "\n", PROMOTION])
    assert len(list(new_puzzles(blocks, ExistingPuzzles(), Tally()))) == 2
    assert list(blocks) == [PROMOTION]


def test_name_that_could_be_a_message_is_not_kept():
    assert read(TWO_MATES.replace("aaaaa", "<b>meet me</b>"))[0][0].credit == "A Lichess puzzle"


def test_command_reads_archives_and_a_second_time_adds_nothing(tmp_path, capsys):
    file = tmp_path / "puzzles"
    for pack, said in (
        (zstd.compress, "Puzzles added: 3.\n"),
        (gzip.compress, "Puzzles added: 0.\nAlready here: 3.\n"),
    ):
        file.write_bytes(pack(FILE.encode()))
        puzzles(str(file), tmp_path / "club")
        assert capsys.readouterr().out == said
    file.write_bytes(gzip.compress(FILE.encode())[:-12])
    with pytest.raises(Refused, match="cut short"):
        puzzles(str(file), tmp_path / "club")


@pytest.mark.skipif("FLAGFALL_CORPUS" not in os.environ, reason="FLAGFALL_CORPUS names no folder of real data")
def test_real_puzzles_are_all_read():
    text = Path(os.environ["FLAGFALL_CORPUS"], "puzzles.csv").read_text("utf-8")
    assert read(text)[1] == Tally(added=len(text.splitlines()) - 1)
