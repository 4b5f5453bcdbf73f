from urllib.parse import quote, quote_plus

import pytest

from flagfall.rules.pgn.fen import is_position, read_fen, read_position
from flagfall.rules.verdict.position import PositionError

BOARD = "7k/5K1P/8/8/8/8/8/8"
FEN = f"{BOARD} b - - 0 1"


@pytest.mark.parametrize(
    "text",
    [
        f"{BOARD} b",
        f"{BOARD} B - 0 1",
        f"{BOARD} black",
        f"{BOARD} (Black to play)",
        f"[fen]{FEN}[/fen]",
        quote(FEN),
        FEN.replace(" ", "+"),
        f"{BOARD} b \u2014 0 1",
        f"{BOARD}\xa0b\t\u2212 \u2011 0 1\u200b",
        f"{BOARD} b KQkq -",
        f"{BOARD}\nb - - 0 1",
        f'{BOARD} b - - am Kg8; c0 "1/2; moves";',
        f"{BOARD} b - - bm Kxh7",
        f"\ufeff“{FEN}”.",
        f"fen = `{FEN}`",
        f"position fen {FEN}",
        f"Final position: {FEN}",
        FEN.replace("K", "♔").replace("k", "♚"),
        FEN.replace(" ", "_"),
        f"lichess.org/editor/{FEN.replace(' ', '_')}?color=black",
        f"https://lichess.org/analysis/standard/{quote(FEN)}#0",
        f"https://lichess.org/analysis/fromPosition/{FEN.replace(' ', '_')}",
        f"https://www.chess.com/analysis?flip=true&fen={quote_plus(FEN)}&tab=analysis",
    ],
)
def test_position_is_read_as_people_paste_it(text):
    assert (is_position(text), read_fen(text).fen()) == (True, FEN)


def test_epd_gives_its_counters():
    assert read_fen(f"{BOARD} b - - hmvc 7; fmvn 81;").fen() == f"{BOARD} b - - 7 81"


@pytest.mark.parametrize(
    ("fen", "kept", "dropped"),
    [
        ("r3k3/8/8/8/8/8/8/4K2R w KQkq -", "Kq", "Qk"),
        ("4k3/8/8/8/8/8/8/1R3KR1 w KQ -", "-", "KQ"),
        ("4k3/8/8/8/8/8/8/1R3KR1 w GB -", "KQ", ""),
        ("bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq -", "KQkq", ""),
    ],
)
def test_stale_castling_rights_are_dropped_and_named(fen, kept, dropped):
    position = read_position(fen)
    assert (position.board.castling_xfen(), position.dropped_castling) == (kept, dropped)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{FEN} moves h8h7", "“moves”"),
        (f"{FEN}; {FEN}", "not a FEN"),
        (f"{FEN} +0+0", "not a FEN"),
        ("https://lichess.org/abcdEFGH", "holds no FEN"),
        (f"https://lichess.org/analysis/atomic/{BOARD}_b", "variant “atomic”"),
        ("7k/44/8/8/8/8/8/K7 w", "side by side"),
    ],
)
def test_what_could_change_the_position_is_refused(text, cause):
    with pytest.raises(PositionError, match=cause):
        read_fen(text)
