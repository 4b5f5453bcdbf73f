from flagfall.infra.cluster.cut_off_players import CutOffPlayers


def test_player_is_excused_until_back_at_the_board_and_for_30_seconds_at_most():
    cut_off = CutOffPlayers()
    cut_off.note(["quick", "gone"], 1000)
    asked = [cut_off.to_excuse(now, "quick".__eq__) for now in (2500, 30_999, 31_000)]
    assert asked == [{"quick": 1000, "gone": 1000}, {"gone": 1000}, {}]
