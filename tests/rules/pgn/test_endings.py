import chess
import pytest

from flagfall.rules.pgn.endings import Kind, read_ending
from flagfall.rules.pgn.movetext import closing_remarks

PLAYERS = {"white": "Mira", "black": "Osk"}


def in_tag(words, **tags):
    return read_ending(PLAYERS | {"termination": words} | tags, [])


def in_comment(words, **tags):
    return read_ending(PLAYERS | tags, closing_remarks(f"1. e4 {{{words}}} 1-0"))


@pytest.mark.parametrize("read", [in_tag, in_comment])
@pytest.mark.parametrize(
    "words",
    [
        "Mira won on time",
        "Mira a gagné au temps",
        "Mira a gagne au temps",
        "Mira ha ganado por tiempo",
        "Mira ganhou no tempo",
        "Mira ha vinto per tempo",
        "Mira hat auf Zeit gewonnen",
        "Weiß gewinnt durch Zeitüberschreitung",
        "Mira heeft gewonnen op tijd",
        "Mira выиграл по времени",
        "Mira wygrał przez przekroczenie czasu",
        "Mira vann på tid",
        "Mira zamanla kazand\u0131",
        "Mira 超时获胜",
        "Temps noir écoulé",
        "Tijd om voor zwart",
        "Siyah\u0131n zaman\u0131 tükendi",
        "흑 시간 초과",
        "Ponieważ Osk przekroczył czas na grę",
        "Black time out • White is victorious",
        "Osk ran out of time and Mira has no material to mate",
        "Black's flag fell in a won position",
        "White flagged Black",
        "Black could not find the mate and lost on time",
        "Black had a won game but ran out of time",
        "White wins on time but bare king",
        "Black lost on time, and should have resigned long ago",
        "Black declined a repetition and lost on time",
        "Black lost on time although Rd1 would have won",
    ],
)
def test_words_say_that_black_ran_out_of_time(read, words):
    ending = read(words)
    assert (ending.kind, ending.named) == (Kind.TIME, chess.BLACK)


@pytest.mark.parametrize("read", [in_tag, in_comment])
@pytest.mark.parametrize(
    "words",
    [
        "time_forfeit",
        "Zeit",
        "[%emt 0:00:01] Time (Lag: Av=0.20s, max=0.9s)",
        "Draw by time and insufficient material.",
        "Drawn by timeout as White has no material",
        "Tablas por tiempo agotado contra material insuficiente",
        "Ничья: время истекло",
    ],
)
def test_words_say_that_a_flag_fell_but_not_whose(read, words):
    ending = read(words)
    assert (ending.kind, ending.named) == (Kind.TIME, None)


@pytest.mark.parametrize("read", [in_tag, in_comment])
@pytest.mark.parametrize(
    "words",
    [
        "Mira won by resignation",
        "Mira won - game abandoned",
        "Game drawn by insufficient material",
        "Osk forfeits by disconnection",
        "Mira a gagné par abandon",
        "Mira gewinnt durch Schachmatt",
        "Osk resigns (Lag: Av=0.20s, max=0.9s)",
        "Black resigned as he was out of time",
        "Black nearly lost on time, and resigned",
    ],
)
def test_other_endings_are_understood(read, words):
    assert read(words).kind is Kind.OTHER


@pytest.mark.parametrize(
    "words", ["White wins a tempo", "Weiß gewinnt Zeit", "Black would have lost on time", "Black arrived on time"]
)
def test_remark_about_time_is_no_flag_fall(words):
    assert in_comment(words).kind is Kind.NOT_UNDERSTOOD


@pytest.mark.parametrize("name", ["Time", "timeout", "Resigned", "would", "both", "won", "A", "out_of_time", "Flag"])
def test_name_is_never_a_word_of_the_ending(name):
    assert in_tag(f"{name} won on time", white=name).named == chess.BLACK
    assert in_tag(f"{name} won by checkmate", white=name).kind is Kind.OTHER
    assert in_tag("Mira won on time", black=name).named == chess.BLACK
    assert in_tag("Mira a gagné au temps", black=name).named == chess.BLACK
    assert in_tag("Time forfeit", black=name).kind is Kind.TIME
    assert in_tag(f"{name} xyzzy", white=name).kind is Kind.NOT_UNDERSTOOD
    drawn = in_comment(f"Osk ran out of time and {name} has no material to mate", white=name)
    assert drawn.flagged("1/2-1/2", chess.WHITE) == chess.BLACK


def test_player_called_white_is_not_taken_for_the_colour():
    assert in_tag("White won on time", black="White").flagged("0-1", chess.WHITE) == chess.WHITE


def test_servers_own_tag_is_read():
    assert read_ending({"iccresult": "White forfeits on time"}, []).named == chess.WHITE


@pytest.mark.parametrize(
    "end", ["{Time} {Well played} 1-0", "{Time} (1. d4 {resigns}) 1-0", "1-0 (time)", "1\u20130\n{Time}", "{Time} 1:0"]
)
def test_every_remark_after_the_last_move_is_read(end):
    assert read_ending({}, closing_remarks(f"1. e4 {end}")).kind is Kind.TIME


def test_evaluation_is_not_an_ending():
    assert in_comment("+0.31/12 0.5s").kind is Kind.UNSAID
