import json

from tests.support.processes import run


def test_a_list_gives_its_names_and_what_was_left_out(tmp_path):
    file = tmp_path / "4b.csv"
    file.write_text("Surname;Forename\nMüller;Zoë\nTotal;\n", encoding="utf-16")
    assert json.loads(run("names", file, "--json").stdout) == {"names": ["Zoë Müller"], "left_out": ["Total"]}


def test_a_missing_file_is_one_line_of_error(tmp_path):
    done = run("names", tmp_path / "none.csv")
    assert (done.returncode, done.stderr.count("\n"), "Cannot read" in done.stderr) == (1, 1, True)
