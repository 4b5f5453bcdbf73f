import gzip
import json
import os
from importlib.resources import files
from pathlib import Path
from random import Random

import chess
import numpy as np
import pytest

from fitting.games import Game, contexts_of, read_games
from fitting.match import matches
from flagfall.rules.house.model.attacks import attack_maps_of
from flagfall.rules.house.model.network import log_chances, scores, shipped_weights
from flagfall.rules.house.model.position import context_of
from flagfall.rules.house.player import likeliest
from flagfall.rules.movegen.state import board_move
from tests.support.rules.positions import scattered

CORPUS = Path(os.environ.get("FLAGFALL_CORPUS", "")) / "human-games.jsonl.gz"
SPECIAL_MOVES = "e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8e7 c7b8n e8g8 d2d4 a8b8 b1c3 h7h6 c1e3 a7a6 d1d2 b7b5 e1c1 b5b4"


def chances(board, rating=1200):
    context = context_of(board, rating)
    return {
        board_move(board, move): chance
        for move, chance in zip(context.moves, np.exp(log_chances(context)), strict=True)
    }


def test_attack_maps_agree_with_python_chess():
    rng = Random(1)
    boards = [scattered(rng, rng.randint(4, 20)) for _ in range(60)]
    men = np.zeros((3, 6, len(boards)), np.uint64)
    for side, colour in enumerate((chess.WHITE, chess.BLACK)):
        men[side] = [[board.pieces_mask(kind, colour) for board in boards] for kind in chess.PIECE_TYPES]
    maps = attack_maps_of(men)
    for number, board in enumerate(boards):
        for side, colour in enumerate((chess.WHITE, chess.BLACK)):
            attackers = [len(board.attackers(colour, square)) for square in chess.SQUARES]
            assert maps.once[side, number] == sum(1 << square for square in chess.SQUARES if attackers[square])
            assert maps.twice[side, number] == sum(1 << square for square in chess.SQUARES if attackers[square] > 1)
            own = chess.scan_forward(board.occupied_co[colour] & ~board.kings)
            assert maps.pinned[side, 0, number] == sum(1 << square for square in own if board.is_pinned(colour, square))


def test_chances_sum_to_one_and_are_the_same_for_either_colour():
    rng = Random(2)
    for board in (scattered(rng, 12) for _ in range(20)):
        board.fullmove_number = 200  # where a ply more or less means nothing
        if own := not board.is_game_over() and chances(board):
            assert sum(own.values()) == pytest.approx(1, abs=1e-4)
            assert sorted(own.values()) == pytest.approx(sorted(chances(board.mirror()).values()), abs=1e-4)


def test_play_sees_what_the_fit_saw():
    board, examples = chess.Board(), list(contexts_of(Game((900, 900), SPECIAL_MOVES.split())))
    fitted = scores([context for context, _ in examples], shipped_weights())
    played = []
    for uci, (context, index) in zip(SPECIAL_MOVES.split(), examples, strict=True):
        assert board_move(board, context.moves[index]).uci() == uci
        played.extend(scores([context_of(board, 900)], shipped_weights()))
        board.push_uci(uci)
    assert played == pytest.approx(fitted, abs=1e-3)


def test_the_rating_changes_the_moves():
    board, sally = chess.Board(), chess.Move.from_uci("d1h5")
    board.push_san("e4")
    board.push_san("e5")
    assert chances(board, 800)[sally] > 3 * chances(board, 1900)[sally]
    assert board.san(likeliest(board, 1500)) == "Nf3"


def test_the_weights_are_under_two_megabytes():
    assert len((files("flagfall.rules.house.model") / "weights.npz").read_bytes()) < 2_000_000


def test_the_fit_reads_lichess_pgn_and_json_lines_alike(tmp_path):
    rated = '[WhiteElo "900"]\n[BlackElo "1100"]\n\n1. e4 { [%clk 0:03:00] } 1... e5 2. Nf3 1-0\n\n'
    (tmp_path / "games.pgn").write_text(f'[WhiteElo "?"]\n\n1. d4 *\n\n[Variant "Atomic"]\n{rated}{rated}')
    row = {"white": 900, "black": 1100, "moves": "e2e4 e7e5 g1f3"}
    (tmp_path / "games.jsonl.gz").write_bytes(gzip.compress(json.dumps(row).encode()))
    for name in "games.pgn", "games.jsonl.gz":
        assert list(read_games(tmp_path / name)) == [Game((900, 1100), ["e2e4", "e7e5", "g1f3"])]


@pytest.mark.skipif(not CORPUS.exists(), reason="FLAGFALL_CORPUS names no folder with human-games.jsonl.gz")
def test_it_names_many_moves_of_games_kept_out_of_the_fit():
    """A small sample, which catches features that no longer suit the weights. `fitting.match` gives the figure."""
    found = matches(list(read_games(CORPUS))[::25], shipped_weights())[0, 2000]
    assert sum(found) / len(found) >= 0.41
