import chess
import pytest
from msgspec.structs import replace

from flagfall.i18n import verbatim
from flagfall.rules.game.diagram import Diagram
from flagfall.rules.game.ending import Ending, Reason
from flagfall.rules.game.ruling import Ruling
from flagfall.rules.refusal import Refused
from tests.support.games import FOOLS_MATE, played


def from_position(fen):
    board = chess.Board(fen)
    return replace(played("e2e4 e7e5" if board.turn else "e2e4 e7e5 g1f3"), diagram=Diagram.of(board))


@pytest.mark.parametrize(
    ("player", "uci", "options", "cause"),
    [
        ("white", "e4e6", {}, "not legal"),
        ("white", "0000", {}, "not legal"),
        ("white", "Q@e6", {}, "not legal"),
        ("white", "g1f3q", {}, "not legal"),
        ("white", "g1f3 g1h3", {}, "not a move"),
        ("white", "", {}, "not a move"),
        ("white", "Nf3", {}, "not a move"),
        ("black", "b8c6", {}, "not your turn"),
        ("spectator", "g1f3", {}, "not playing"),
        ("white", "g1f3", {"ply": 0}, "another position"),
        ("white", "g1f3", {"now": 180_000}, "too late"),
    ],
)
def test_bad_move_is_refused_with_its_cause(player, uci, options, cause):
    game = played("e2e4 e7e5")
    with pytest.raises(Refused, match=cause):
        game.moved(player, uci, **{"now": 0, **options})


@pytest.mark.parametrize(
    ("fen", "uci", "reason", "winner"),
    [
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a8", Reason.MATE, chess.WHITE),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a2", Reason.FIFTY_MOVES, None),
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "f1f7", Reason.STALEMATE, None),
        ("7k/8/8/8/8/8/p7/KB6 w - - 0 1", "a1a2", Reason.INSUFFICIENT_MATERIAL, None),
    ],
)
def test_endings_on_the_board(fen, uci, reason, winner):
    assert played(uci, from_position(fen)).ending == Ending(reason, winner, 0)


def test_threefold_repetition_draws_by_itself():
    game = played("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1")
    assert game.ending is None
    assert played("f6g8", game).ending.reason is Reason.REPETITION


def test_castling_may_be_written_as_taking_the_rook():
    assert played("e1h1", from_position("4k3/8/8/8/8/8/8/4K2R w K - 0 1")).moves[-1] == "e1g1"


@pytest.mark.parametrize(("moves", "winner"), [("", chess.BLACK), ("e2e4", chess.WHITE)])
def test_missing_the_first_move_loses(moves, winner):
    game = played(moves)
    assert game.expired(29_999) is game
    assert game.expired(45_000).ending == Ending(Reason.NO_FIRST_MOVE, winner, 30_000)


def test_flag_awaits_its_verdict_and_refuses_moves_meanwhile():
    game = played("e2e4 e7e5").expired(182_000)
    assert game.awaits_verdict
    assert game.clock.deadline is None
    assert game.voided(182_000) is game
    with pytest.raises(Refused, match="flag"):
        played("g1f3", game)
    assert game.judged(Ruling(Reason.FLAG, None, verbatim("Why"))).judged(
        Ruling(Reason.FLAG, chess.BLACK)
    ).ending == Ending(Reason.FLAG, None, 182_000, verbatim("Why"))


def test_two_draw_offers_in_the_same_millisecond_are_an_agreement():
    assert played("e2e4").draw_offered("white", 5).draw_offered("black", 5).ending.reason is Reason.AGREEMENT


def test_offer_outlives_the_offerers_move_but_not_the_opponents():
    game = played("e2e4", played("").draw_offered("white", 0))
    assert game.draw_offer is chess.WHITE
    assert game.draw_offered("white", 0) is game
    assert game.draw_declined("white") is game
    assert played("e7e5", game).draw_offer is None


def test_declined_offer_cannot_be_repeated_for_five_moves():
    game = played("").draw_offered("white", 0).draw_declined("black")
    with pytest.raises(Refused, match="once in 5 moves"):
        game.draw_offered("white", 0)
    game = played("a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 e2e3 e7e6", game)
    assert game.draw_offered("white", 0).draw_offer is chess.WHITE


def test_of_a_resignation_and_a_mate_the_first_received_stands():
    with pytest.raises(Refused, match="over"):
        played(FOOLS_MATE).resigned("black", 0)
    with pytest.raises(Refused, match="over"):
        played("d8h4", played("f2f3 e7e5 g2g4").resigned("white", 0))


def test_outage_is_charged_to_nobody_and_gives_thirty_seconds_to_come_back():
    game = played("e2e4 e7e5").after_outage(10_000, 500_000)
    assert [game.clock.reading(now).white_ms for now in (500_000, 530_000, 531_000)] == [170_000, 170_000, 169_000]
    assert game.after_outage(10_000, 600_000).clock.reading(630_000).white_ms == 170_000


def test_outage_moves_the_first_move_limit():
    assert played("").after_outage(10_000, 100_000).clock.deadline == 100_000 + 30_000 + 20_000


def test_freeze_refuses_moves_outlasts_an_outage_and_ends_like_one():
    frozen = played("e2e4 e7e5").frozen_at(10_000).after_outage(20_000, 900_000)
    assert frozen.expired(10**9) is frozen
    with pytest.raises(Refused, match="frozen"):
        played("g1f3", frozen)
    assert frozen.thawed(1_000_000).clock.reading(1_031_000).white_ms == 169_000
