import chess
import pytest

from flagfall.rules.pgn.fen import fen_of
from flagfall.rules.pgn.replay import read_one_game
from flagfall.rules.refusal import Refused

AFTER_NF3 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2"


def final_fen(text):
    return fen_of(read_one_game(text).board)


@pytest.mark.parametrize(
    "text",
    [
        "e4 e5 Nf3",
        "```pgn\r\n1. e4 e5 2. Nf3\r\n```",
        '[pgn][White "A"]\n1. e4 e5 2. Nf3[/pgn]',
        "1.e4 e5 2.Nf3 ; 2.f4 d5 is sharper",
        "1.e4 1...e5 2.Nf3 1-0",
        '[Event "A (b) {c"]\n[Variant "Standard"]\n\n\n1. e4 {[%clk 0:03:00]\n\nNc3?} e5!? $1\n\n2. Nf3 +- *',
        '[White "A"] [Black "B"] 1. e4 (1. d4 d5 (1... f5 *)) e5 ; 2. d4\n% escape\n2 Nf3 ½-½ {The end}',
        '[Variant "From Position"]\n[FEN "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"]\n\n2. Nf3',
        f'[FEN "{AFTER_NF3}"]',
    ],
)
def test_final_position_is_that_of_the_main_line(text):
    assert final_fen(text) == AFTER_NF3


def test_semicolons_between_moves_do_not_cut_the_game_short():
    assert final_fen("1.d4 d5; 2.c4 e6; 3.Nc3; 1-0") == final_fen("d4 d5 c4 e6 Nc3")


def test_castling_in_chess960_and_with_zeros():
    game = '[Variant "Chess960"]\n[FEN "1r3k2/8/8/8/8/8/8/1R3KR1 w KQq - 0 1"]\n\n1. O-O+'
    assert final_fen(game) == "1r3k2/8/8/8/8/8/8/1R3RK1 b b - 1 1"
    assert chess.Board(final_fen("1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. 0-0 0-1")).king(chess.WHITE) == chess.G1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello world", "neither a FEN nor a PGN: “hello”"),
        ("1. e4 e5 2. Sf3", "White's move 2: “Sf3” is not a move in English notation"),
        ("1. e4 e4", "Black's move 1: “e4” is not legal"),
        ("1. d4 d5 2. Nf3 e6 3. Nd2", "more than one piece"),
        ("1. e4 -- 2. d4", "is a pass"),
        ("1. e4 {open e5", "“{” without"),
        ("1. e4 (1. d4 e5", r"“\(” without"),
        ("1. e4) e5", r"“\)” without"),
        ("1. e4 1-0 1. d4", "one game only"),
        ('1. e4\n\n[Event "Next"]\n1. d4', "one game only"),
        ('[Event "Empty"]\n\n*', "no moves"),
        ('[Variant "Atomic"]\n\n1. e4', "variant “Atomic”"),
        ('[FEN "8/8/8/8/8/8/8/K7 w - -"]\n\n1. Ka2', "Black has no king"),
        ('[Variant "Chess960"]\n[FEN "8/8 w"]', "not a FEN"),
        ("x" * 5000, "“x{30}…”"),
    ],
)
def test_what_is_not_understood_is_refused_and_never_skipped(text, cause):
    with pytest.raises(Refused, match=cause):
        final_fen(text)


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        *(
            (f"1. e4 a6 2. e5 f5 3. {move} e6", "1. e4 a6 2. e5 f5 3. exf6 e6")
            for move in ("exf6ep", "exf6e.p.", "exf6 e.p.", "exf6 ep", "exf6 (e.p.)", "e5\xd7f6 e. p.!", "♙e:f6")
        ),
        ("1. ♘f3 ♞f6 2. ♟\ufe0fg3 g6 3. ♗g2 ♝g7 4. O\u2013O 0\u22120", "Nf3 Nf6 g3 g6 Bg2 Bg7 O-O O-O"),
        ("1. e2\u2014e4 1… f6 2. Qh5†± g6", "e4 f6 Qh5 g6"),
        ("[FEN “7k/P7/8/8/8/8/8/K7 w - -”] 1. a8(Q)+", '[FEN "7k/P7/8/8/8/8/8/K7 w - -"] a8=Q'),
    ],
)
def test_moves_are_read_as_they_are_printed(written, clean):
    assert final_fen(written) == final_fen(clean)


@pytest.mark.parametrize(
    ("written", "result"),
    [("1\u20140", "1-0"), ("0 \u2013 1", "0-1"), ("0:1", "0-1"), ("½\u2011½", "1/2-1/2"), ("0.5-0.5", "1/2-1/2")],
)
def test_result_is_read_with_any_dash(written, result):
    assert read_one_game(f'[Result "{written}"]\r\r1. e4 {written}').result() == result


def test_broken_fen_tag_never_means_the_usual_start():
    with pytest.raises(Refused, match="not a FEN"):
        final_fen('[White "Ann"]\n[FEN 4k3/8/8 w]\n\n1. e4')
