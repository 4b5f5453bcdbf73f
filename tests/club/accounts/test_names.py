import unicodedata

import pytest

from flagfall.club.accounts.names import arena_name, name_key, player_name
from flagfall.club.groups.class_list.table import tidied
from flagfall.i18n import verbatim
from flagfall.infra.rate_limit import RateLimit
from flagfall.rules.refusal import Refused, TooOften


@pytest.mark.parametrize("name", ["Zoë", "O'Neill", "Jean-Luc 2", "李明", "Андрій", "अर्जुन", "x"])
def test_names_in_any_script_are_kept_as_typed(name):
    assert player_name(f"  {name} ") == name


@pytest.mark.parametrize("name", ["", " ", "\u3164", "<b>x</b>", "=1+1", "-x", "a\u202eb", "a\0", "a/b", "x" * 31])
def test_what_is_no_name_is_refused(name):
    with pytest.raises(Refused):
        player_name(name)


@pytest.mark.parametrize("twin", ["ZOË B", "zoe\u0308  b", "\uff3aoë B", "Zo\u200dë B\u3164", "Zoë B\ufe0f"])
def test_case_spacing_and_invisible_characters_make_no_new_name(twin):
    assert name_key(twin) == name_key("Zoë B")


def test_a_long_text_is_never_normalised(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    text = "a" + "\u0301\u0316" * 5000
    assert name_key(text) != name_key("a")
    assert len(tidied(text)) > 60
    with pytest.raises(Refused, match="at most 30"):
        player_name(text)
    assert max(lengths) == 200


def test_arena_name_is_one_line():
    assert arena_name(" Club\r\nnight <3 ") == "Club night <3"
    with pytest.raises(Refused, match="control"):
        arena_name("a\x1b[2J")


def test_throttle_counts_a_minute_for_each_key_and_forgets_successes():
    throttle = RateLimit(2, verbatim("Too many."))
    for now in (0, 1, 2):
        throttle.take("a", now)
        throttle.give_back("a")
    throttle.take("a", 10)
    throttle.take("a", 20)
    throttle.take("b", 30)
    with pytest.raises(TooOften):
        throttle.take("a", 60_009)
    throttle.take("a", 60_010)
