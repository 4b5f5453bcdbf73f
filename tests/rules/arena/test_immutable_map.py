from random import Random

import pytest

from flagfall.rules.arena.immutable_map import ImmutableMap
from flagfall.rules.arena.standings import Ranking, standings
from tests.support.rules.arenas import Hall


@pytest.mark.parametrize("seed", range(3))
def test_every_version_reads_as_a_dict_would_and_knows_what_changed(seed):
    rng, versions = Random(seed), [(ImmutableMap(), {})]
    for _ in range(300):
        mapping, plain = versions[-1]
        changes = {str(rng.randrange(150)): object() if rng.random() < 0.8 else None for _ in range(rng.randrange(4))}
        versions.append((mapping.updated(changes), {key: value for key, value in (plain | changes).items() if value}))
    for place, (mapping, plain) in enumerate(versions):
        assert (dict(mapping), len(mapping), set(mapping.values())) == (plain, len(plain), set(plain.values()))
        assert [key in mapping for key in map(str, range(150))] == [key in plain for key in map(str, range(150))]
        for earlier, was in versions[max(place - 8, 0) : place + 1]:
            assert set(mapping.changed_since(earlier)) == set(plain.values()) - set(was.values())


def test_ranking_that_follows_an_arena_agrees_with_sorting_it_afresh():
    rng, people = Random(1), [f"p{number}" for number in range(31)]
    hall = Hall(*people, house=True)
    ranking = Ranking(hall.arena)
    for _ in range(300):
        player = rng.choice(people)
        if hall.wait(1).pairing(player):
            hall.finish(player, rng.choice((0, 0.5, 1)))
        else:
            hall.arena = hall.arena.removed(player, hall.now, removed=rng.random() < 0.3)
        if rng.random() < 0.5:
            ranking.follow(hall.arena)
            order = standings(hall.arena)
            assert list(ranking.between(0, len(ranking))) == order
            assert [ranking.rank_of(entrant.id) for entrant in order] == list(range(1, len(order) + 1))
            assert set(ranking.removed) == {id for id in people if hall[id].removed}
