import re
from itertools import groupby

from flagfall.rules.house.roster import BY_ID, LADDER


def test_ladder_climbs_from_400_to_1900_in_steps_of_50() -> None:
    assert [character.strength for character in LADDER] == list(range(400, 1901, 50))


def test_levels_run_from_beginner_to_hard() -> None:
    levels = [str(level) for level, _ in groupby(character.level for character in LADDER)]
    assert levels == ["Beginner", "Easy", "Medium", "Hard"]


def test_every_character_has_its_own_id_and_a_short_plain_name() -> None:
    assert len({character.name for character in LADDER}) == len(LADDER)
    for character in LADDER:
        assert BY_ID[character.id] is character
        assert re.fullmatch(r"house-[a-z]+", character.id)
        assert re.fullmatch(r"[A-Za-z ]{1,18}", character.name)
