"""Pairing against an exact matching that shares no code with it."""

import pytest

from benchmarks.arena_matching import KINDS, best_possible, flagfalls, is_lawful, quality, seeded_field
from flagfall.rules.arena.pairing import BLOCK, MOST_MATCHED_WHOLE


def assert_as_good_as_the_best(field):
    pairs = flagfalls(field)
    assert is_lawful(pairs)
    assert quality(pairs) == quality(best_possible(field))


@pytest.mark.parametrize("kind", KINDS)
def test_small_fields_get_the_most_pairs_at_the_least_cost(kind):
    for seed in range(60):
        assert_as_good_as_the_best(seeded_field(2 + seed % 13, kind, seed))


def test_field_larger_than_a_block_is_still_matched_whole():
    assert_as_good_as_the_best(seeded_field(BLOCK + 17, "late", 1))


@pytest.mark.parametrize("kind", ["first round", "early", "late"])
def test_blocks_keep_the_rules_and_leave_nobody_out(kind):
    pairs = flagfalls(seeded_field(3 * MOST_MATCHED_WHOLE, kind, 1))
    assert is_lawful(pairs)
    assert len(pairs) == 3 * MOST_MATCHED_WHOLE // 2
