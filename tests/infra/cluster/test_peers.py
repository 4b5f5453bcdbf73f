from flagfall.infra.cluster.lease_queries import Member
from flagfall.infra.cluster.peers import DEAD_AFTER, SUSPECT_AFTER, Peers

ROOMS = [f"games/{number}" for number in range(100)]


def look(peers, beats, now):
    return peers.saw([Member(epoch, False, count) for epoch, count in beats.items()], now)


def test_silent_node_is_suspected_once_from_before_its_last_beat_then_dead_then_gone():
    peers = Peers(1, 0)
    look(peers, {1: 0, 2: 5}, 500)
    look(peers, {1: 0, 2: 6}, 1000)
    found = [look(peers, {1: 0, 2: 6}, 1000 + 500 * silent) for silent in range(1, DEAD_AFTER + 1)]
    assert [(n, one.suspect) for n, one in enumerate(found, 1) if one.suspect] == [(SUSPECT_AFTER, {2: 500})]
    assert [one.dead for one in found] == [[]] * (DEAD_AFTER - 1) + [[2]]
    assert look(peers, {1: 0}, 9000).gone == [2]


def test_a_long_stall_of_this_node_condemns_nobody():
    peers = Peers(1, 0)
    look(peers, {2: 5}, 0)
    assert look(peers, {2: 5}, 10**9) == ({}, [], [])


def test_nodes_agree_where_rooms_go_and_spare_a_suspect():
    one, two = Peers(1, 0), Peers(2, 0)
    for peers in one, two:
        look(peers, {1: 0, 2: 0}, 0)
        assert len({peers.chosen_for(room) for room in ROOMS}) == 1, "The other is not listening yet."
        look(peers, {1: 1, 2: 1}, 0)
    chosen = [one.chosen_for(room) for room in ROOMS]
    assert chosen == [two.chosen_for(room) for room in ROOMS]
    assert 30 < chosen.count(1) < 70
    for _ in range(SUSPECT_AFTER):
        look(one, {1: 1, 2: 1}, 0)
    assert {one.chosen_for(room) for room in ROOMS} == {1}


def test_node_that_gives_up_by_itself_is_suspected_as_it_goes():
    peers = Peers(1, 0)
    look(peers, {2: 5}, 500)
    look(peers, {2: 6}, 1000)
    assert look(peers, {}, 1500) == ({2: 500}, [], [2])
