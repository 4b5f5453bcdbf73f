from random import Random

import chess
import pytest

from flagfall.rules.game.typed_moves import PromotionNeeded, read_move
from flagfall.rules.refusal import Refused

OPEN_GAME = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
PAWN_AND_BISHOP_REACH_B4 = "7k/8/8/B7/8/1P6/8/7K w - - 0 1"
PAWN_TAKES = "7k/8/8/8/2n5/1P6/8/7K w - - 0 1"
BISHOP_TAKES = "7k/8/8/8/2n5/8/4B3/7K w - - 0 1"
BOTH_TAKE = "7k/8/8/8/2n5/1P6/4B3/7K w - - 0 1"
PAWN_IS_PINNED = "1r5k/8/8/8/2n5/1P6/4B3/1K6 w - - 0 1"
PROMOTING = "2r4k/1P6/8/8/6B1/8/8/7K w - - 0 1"
CASTLING = "4k3/8/8/3pP3/8/8/8/R3K2R w KQ d6 0 2"
TWO_BISHOPS = "7k/8/8/4B3/8/8/8/4B2K w - - 0 1"


@pytest.mark.parametrize(
    ("fen", "spellings", "uci"),
    [
        (OPEN_GAME, "Nf3 nf3 NF3 g1f3 G1F3 g1-f3 Ng1f3 Ng1-f3 Nf3!?", "g1f3"),
        (OPEN_GAME, "♘f3 2.Nf3 Nf3. g1\u2013f3 \uff2ef3 knightf3 Knighttof3 g1tof3", "g1f3"),
        (BOTH_TAKE, "♗\xd7c4 B*c4 bishoptakesc4", "e2c4"),
        (PROMOTING, "b8(N) b8/N b8♘", "b7b8n"),
        (CASTLING, "O\u2013O 2.0-0", "e1g1"),
        (OPEN_GAME, "b4 B4 b2b4 B2b4 Pb4", "b2b4"),
        (OPEN_GAME, "Bc4 bc4 BC4 Bf1c4 bfc4", "f1c4"),
        (OPEN_GAME, "b1c3 B1c3", "b1c3"),
        (PAWN_AND_BISHOP_REACH_B4, "bb4 Bb4 BB4", "a5b4"),
        (PAWN_TAKES, "bxc4 bc4 BXC4 b3xc4", "b3c4"),
        (BISHOP_TAKES, "Bxc4 bxc4 bc4", "e2c4"),
        (BOTH_TAKE, "bxc4", "b3c4"),
        (BOTH_TAKE, "Bxc4 Bc4", "e2c4"),
        (PROMOTING, "bxc8=N bxc8n bc8N b7c8n", "b7c8n"),
        (PROMOTING, "Bxc8", "g4c8"),
        (CASTLING, "O-O 0-0 o-o 00 e1g1 e1h1 Kg1", "e1g1"),
        (CASTLING, "O-O-O 0-0-0 e1c1 e1a1", "e1c1"),
        (CASTLING, "exd6 ed6 exd6e.p. Exd6", "e5d6"),
        (TWO_BISHOPS, "B1c3 e1c3", "e1c3"),
    ],
)
def test_every_usual_spelling_gives_the_move(fen, spellings, uci):
    assert {read_move(chess.Board(fen), f" {text} ").uci() for text in spellings.split()} == {uci}


@pytest.mark.parametrize(
    ("fen", "text"),
    [
        (OPEN_GAME, "b1b5"),
        (OPEN_GAME, "Pg1f3"),
        (OPEN_GAME, "bishop b4"),
        (OPEN_GAME, "B1d3"),
        (OPEN_GAME, "bb3"),
        (OPEN_GAME, "Bb3"),
        (OPEN_GAME, "f3q"),
        (OPEN_GAME, "--"),
        (OPEN_GAME, ""),
        (OPEN_GAME, "O-O"),
        (PAWN_TAKES, "Bxc4"),
        (PAWN_TAKES, "c4"),
        (PAWN_IS_PINNED, "bxc4"),
    ],
)
def test_no_other_piece_moves_in_place_of_the_one_that_is_named(fen, text):
    with pytest.raises(Refused, match="not a legal move"):
        read_move(chess.Board(fen), text)


@pytest.mark.parametrize(("fen", "text"), [(TWO_BISHOPS, "Bc3"), (BOTH_TAKE, "bc4"), (BOTH_TAKE, "BXC4")])
def test_text_that_fits_two_pieces_is_refused(fen, text):
    with pytest.raises(Refused, match="More than one"):
        read_move(chess.Board(fen), text)


@pytest.mark.parametrize(("text", "squares"), [("b8", "b7b8"), ("bxc8", "b7c8"), ("b7c8", "b7c8")])
def test_promotion_without_a_piece_asks_for_one(text, squares):
    with pytest.raises(PromotionNeeded) as asked:
        read_move(chess.Board(PROMOTING), text)
    assert asked.value.squares == squares


def test_any_move_of_a_random_game_is_read_from_its_notation_and_its_squares():
    rng, board = Random(3), chess.Board()
    while not board.is_game_over() and board.ply() < 200:
        move = rng.choice(list(board.legal_moves))
        assert {read_move(board, text) for text in (board.san(move), board.lan(move), move.uci())} == {move}
        board.push(move)
