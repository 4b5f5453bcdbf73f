import gzip

import pytest

from tests.support.puzzles import FILE, shown, starter_puzzle

SCRIPT = {"X-Requested-With": "fetch"}


def answer(visitor, id, **sent):
    return visitor.post("/train/answer", json={"puzzle": id, **sent}, headers=SCRIPT)


def test_guest_is_not_told_the_answer_first_and_moves_on_once_they_have_tried(shared_server):
    guest = shared_server.visitor()
    id, view = shown(guest.get("/train").text)
    puzzle = starter_puzzle(id)
    assert [position["uci"] for position in view["positions"]] == [puzzle.moves[0]]
    assert view["legal"].split() == [move.uci() for move in puzzle.board().legal_moves]
    assert shown(guest.get("/train").text)[0] == id
    assert answer(guest, id, move=puzzle.moves[1]).json()["solved"] is True
    later, next_view = shown(guest.get("/train").text)
    assert later != id and next_view["rating"] > view["rating"]


@pytest.mark.parametrize("cookie", ["nonsense", "0.999..", "3999.10.000000000000.", "600.200.." + "a" * 24])
def test_damaged_cookie_does_no_harm(shared_server, cookie):
    guest = shared_server.visitor()
    page = guest.get("/train", headers={"Cookie": f"flagfall-trainer={cookie}"})
    assert answer(guest, shown(page.text)[0], give_up=True).json()["solved"] is False


def test_bad_requests_name_their_cause(shared_server):
    guest = shared_server.visitor()
    id, _ = shown(guest.get("/train").text)
    assert "Type one move" in answer(guest, id, move=" ").json()["error"]
    assert "z9 is not a legal move" in answer(guest, id, move="z9").json()["error"]
    assert answer(guest, "nothing", move="e4").status_code == 404
    assert guest.get("/train?arena=nothing").status_code == 404


def test_only_the_organiser_uploads_and_is_told_what_became_of_each_row(shared_server):
    def upload(visitor, content):
        return visitor.post("/organiser/puzzles", files={"file": ("puzzles.csv.gz", content)})

    assert upload(shared_server.visitor(), FILE).status_code == 401
    assert upload(shared_server.player("Ada"), FILE).status_code == 403
    organiser = shared_server.organiser()
    assert "Choose a file first" in organiser.post("/organiser/puzzles").text
    assert "That file is a zip archive" in upload(organiser, b"PK\x03\x04....").text
    page = upload(organiser, gzip.compress((FILE + FILE + "x,y,z,1000\n").encode(), 0) + bytes(20_000)).text
    for sentence in ("Puzzles added: 3.", "Already here: 3.", "the FEN is not a possible position: 1"):
        assert sentence in page
