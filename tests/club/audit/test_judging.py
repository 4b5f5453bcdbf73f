from dataclasses import replace

import pytest

from flagfall.club.audit.judging import judge_game
from flagfall.club.audit.outcomes import Obstacle, Outcome
from flagfall.rules.game.pgn import TERMINATIONS, Reason
from flagfall.rules.pgn.games import split_games
from flagfall.rules.verdict.budget import DEFAULT_POSITIONS
from flagfall.rules.verdict.timeout import Rules
from tests.support.pgn import FAR_FROM_MATE, game, wrongly_drawn, wrongly_lost

RIGHT = Outcome(judged=True)


def judged(text, rules=Rules.FIDE, positions=DEFAULT_POSITIONS):
    (only,) = split_games([text])
    return judge_game(only, rules, positions)


@pytest.mark.parametrize(
    ("termination", "comment"),
    [
        ("Time forfeit", ""),
        (TERMINATIONS[Reason.FLAG], ""),
        ("Ann won on time", ""),
        ("Time", ""),
        (None, "{Black forfeits on time}"),
        (None, "{Bo forfeits\non time}"),
        (None, "{+0.31/12 0.5s, Black loses on time}"),
        (None, "{Time} {[%clk 0:00:01]}"),
        (None, "; White wins on time\n"),
        ("Normal", "{ [%clk 0:00:03] 1-0 White wins on time. }"),
    ],
)
def test_loss_on_time_is_known_as_each_source_writes_it(termination, comment):
    wrong = judged(wrongly_lost(f"1. Qd7+ {comment}", Termination=termination)).wrong
    assert (wrong.flagged, wrong.recorded, wrong.result, wrong.can_mate) == ("black", "1-0", "1/2-1/2", False)


@pytest.mark.parametrize(
    ("termination", "comment"),
    [
        ("Time forfeit", ""),
        ("Game drawn by timeout vs insufficient material", ""),
        (None, "{Black ran out of time and White has no material to mate}"),
        (None, "{Draw by timeout}"),
    ],
)
def test_draw_on_time_is_wrong_if_the_opponent_could_mate(termination, comment):
    wrong = judged(wrongly_drawn(f"1. Ne5 {comment}", Termination=termination)).wrong
    assert (wrong.flagged, wrong.result, wrong.can_mate) == ("black", "1-0", True)
    assert wrong.line


@pytest.mark.parametrize(
    "text",
    [
        game("1. nonsense", Termination="Normal"),
        game(Termination="timeout won by checkmate", White="timeout"),
        game("1. e4 {White lost on time last week} e5", Termination=None),
        game("1. e4 {Black resigned, almost out of time}", Termination=None),
        game("1. e4 {Black lost on time}", Termination="adjudication"),
        game("1. e4 {Played in time trouble}", Termination=None),
    ],
)
def test_other_endings_are_passed_over(text):
    assert replace(judged(text), unknown_ending=None) == Outcome()


@pytest.mark.parametrize("after", ["\0", "\x1a", "\n\nRound 2\n=======\n", " {Thanks}"])
def test_what_follows_the_result_changes_nothing(after):
    assert judged(wrongly_lost("1. Qd7+ {Time}", Termination=None).strip() + after).wrong


def test_comment_may_follow_the_result():
    assert judged(wrongly_lost(Termination=None) + "{Black lost on time}").wrong


def test_name_is_not_read_as_an_ending():
    assert judged(wrongly_lost(White="resign", Termination="resign won on time")).wrong


def test_side_that_flagged_need_not_be_the_side_to_move():
    assert judged(wrongly_lost(result="0-1")).wrong.flagged == "white"
    assert judged(wrongly_drawn("1. Ne5 {White ran out of time}", Termination=None)).wrong.result == "0-1"


def test_each_rule_judges_in_its_own_way():
    assert judged(game()) == RIGHT
    assert judged(wrongly_lost(), Rules.LICHESS) == RIGHT
    assert judged(wrongly_drawn(), Rules.CHESSCOM) == RIGHT
    assert judged(wrongly_drawn(), Rules.LICHESS).wrong.result == "1-0"


def test_mate_on_the_board_stands_under_a_rule_that_counts():
    assert judged(wrongly_drawn("1. Ne5 Rg8 2. Nf7#"), Rules.CHESSCOM).wrong.result == "1-0"


@pytest.mark.parametrize(
    "moves", ["1.Qd7+!? $4 +-", "1. ♕d7+", "1 Qh3-d7", "1. Qd7+ (1. Qh8+ Kd7 (1... Ke7 {)}) 0-1) {1-0}", "Qd7+ N"]
)
def test_moves_are_read_as_people_write_them(moves):
    assert judged(wrongly_lost(moves)).wrong.fen == "3k4/3Q2K1/8/8/8/8/8/8 b - - 1 1"


def test_chess960_castles_by_its_own_rules():
    text = game("1. O-O", "1/2-1/2", Variant="Chess960", FEN="4k3/8/8/8/8/8/8/1K4R1 w G - 0 1")
    assert judged(text).wrong.fen == "4k3/8/8/8/8/8/8/5RK1 b - - 1 1"


@pytest.mark.parametrize(
    ("text", "obstacle", "detail"),
    [
        (game(Variant="Atomic"), Obstacle.VARIANT, "Atomic"),
        (game("1. e4 e5 2. Ke3"), Obstacle.BAD_MOVE, "2. Ke3"),
        (game("1. e4 Sf6"), Obstacle.BAD_MOVE, "1... Sf6"),
        (game("1. e4 --"), Obstacle.BAD_MOVE, "1... --"),
        (game(FEN="8/8/8/8/8/8/8/K7 w - - 0 1"), Obstacle.BAD_START, "king"),
        (game(FEN="rubbish"), Obstacle.BAD_START, "rubbish"),
        (game().removesuffix("1-0\n\n"), Obstacle.CUT_SHORT, ""),
        (game(""), Obstacle.NO_MOVES, ""),
        (game(result="*"), Obstacle.UNCLEAR_RESULT, ""),
        (game(Result="0-1"), Obstacle.UNCLEAR_RESULT, "0-1 and 1-0"),
        (game(Termination="Bo won on time"), Obstacle.UNCLEAR_RESULT, "Bo won on time"),
        (game("1. e4 {Both players ran out of time}", "1/2-1/2", Termination=None), Obstacle.BOTH_FLAGS, ""),
    ],
)
def test_game_that_cannot_be_judged_says_why(text, obstacle, detail):
    outcome = judged(text)
    assert (outcome.judged, outcome.obstacle) == (False, obstacle)
    assert detail in outcome.detail


def test_undecided_game_is_not_called_right_or_wrong():
    outcome = judged(game("", FEN=FAR_FROM_MATE), positions=1)
    assert (outcome.judged, outcome.obstacle) == (False, Obstacle.UNDECIDED)
