"""Requests that cost little to send and could cost much to read."""

import json
import unicodedata

import pytest

from flagfall.club.accounts.names import LONGEST_NORMALISED, name_key
from flagfall.rules.refusal import Refused
from flagfall.web.server.field_parsing import DEEPEST_JSON, MOST_FIELDS, parse_form, parse_json

FORM = {"content-type": "application/x-www-form-urlencoded"}


def nested(depth):
    return b'{"a":' * depth + b"1" + b"}" * depth


def test_values_are_read_up_to_each_limit():
    assert parse_json(nested(DEEPEST_JSON)) == {"a.a.a.a.a": "1"}
    assert len(parse_json(json.dumps(dict.fromkeys(range(MOST_FIELDS), 1)).encode())) == MOST_FIELDS
    assert len(parse_form("&".join(f"{n}=" for n in range(MOST_FIELDS)).encode())) == MOST_FIELDS


@pytest.mark.parametrize(
    ("parse", "body", "why"),
    [
        (parse_json, nested(DEEPEST_JSON + 1), "5 deep"),
        (parse_json, nested(40_000), "5 deep"),
        (parse_json, json.dumps({"a": dict.fromkeys(range(MOST_FIELDS + 1), 1)}).encode(), "100 values"),
        (parse_form, b"a=1&" * MOST_FIELDS + b"a=1", "100 values"),
        (parse_form, b"a" * 101 + b"=1", "100 characters"),
    ],
    ids=lambda value: len(value) if isinstance(value, bytes) else None,
)
def test_a_body_beyond_a_limit_is_told_which(parse, body, why):
    with pytest.raises(Refused, match=why):
        parse(body)


def test_a_long_key_is_not_copied_for_each_of_its_children(shared_server):
    reply = shared_server.visitor().post("/flag-fall", json={"k" * 120_000: dict.fromkeys(range(6000), 1)})
    assert (reply.status_code, "at most 100 characters" in reply.text) == (400, True)


def test_a_large_form_still_arrives_whole(shared_server):
    game = "{" + "é" * 40_000 + "} 1. e4 *"
    reply = shared_server.visitor().post("/flag-fall", {"position": game}, allow_redirects=False)
    assert (reply.status_code, "4P3" in reply.headers["location"]) == (303, True)


@pytest.mark.parametrize(("path", "status"), [("/classes/none/preview", 401), ("/classes/none/settings", 413)])
def test_who_asks_and_how_much_they_sent_are_checked_before_parsing(shared_server, path, status):
    reply = shared_server.visitor().post(path, b"%" * 100_000, headers=FORM, allow_redirects=False)
    assert reply.status_code == status


def test_a_body_of_unstated_length_is_held_to_the_limit(shared_server):
    assert shared_server.visitor().post("/sign-in", iter([b"%" * 10_000] * 2), headers=FORM).status_code == 413


@pytest.mark.parametrize(
    ("query", "headers", "status"), [("a" * 17_000, 0, 414), ("a&" * 100, 0, 400), ("", 100, 431)], ids=range(3)
)
def test_a_head_beyond_a_limit_is_refused(shared_server, query, headers, status):
    reply = shared_server.visitor().get(f"/archive?{query}", headers={f"x-{n}": "1" for n in range(headers)})
    assert reply.status_code == status


def test_a_long_run_of_combining_marks_is_never_normalised(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    name_key("a" + "\u0301\u0316" * 5000)
    assert max(lengths) == LONGEST_NORMALISED


def test_a_page_number_out_of_range_shows_the_nearest_page(shared_server):
    organiser = shared_server.organiser()
    desk = organiser.post("/organiser", {"tc": "5+0", "length": 60, "start": 15}).url
    arena = desk.rpartition("/")[2]
    assert shared_server.player("Page Turner").post(f"/arena/{arena}/join").ok
    for path in desk, f"/arena/{arena}":
        for page in 0, -1, 10**30:
            assert "Page Turner" in organiser.get(f"{path}?page={page}").text
    assert organiser.post(f"{desk}/end").ok
