import json
import statistics
from random import Random

import chess
import numpy as np
import pytest

from fitting import helpmates
from flagfall.rules.movegen.state import board_move, state_of
from flagfall.rules.verdict.budget import Budget
from flagfall.rules.verdict.move_scores import roles_of, scored_moves
from flagfall.rules.verdict.move_weights import fitted_weights, parse_weights
from flagfall.rules.verdict.solver import find_mate
from tests.support.rules.positions import mates, scattered


def random_games(rng, count):
    for _ in range(count):
        board = chess.Board()
        while len(board.move_stack) < 60 and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
        if not board.is_game_over():
            yield board


def test_ordinary_positions_get_a_short_line_from_few_positions():
    findings = []
    for board in random_games(Random(1), 20):
        for colour in chess.COLORS:
            findings.append(finding := find_mate(board, colour, Budget()))
            assert mates(board, finding.line, colour), board.fen()
    assert statistics.median(len(finding.line) for finding in findings) <= 12
    assert statistics.median(finding.positions for finding in findings) <= 15


def test_the_scored_moves_are_the_ordinary_moves_of_python_chess():
    rng, compared = Random(2), 0
    for _ in range(200):
        board, winner = scattered(rng, 10), rng.randrange(2)
        state = state_of(board)
        if not (roles := roles_of(state, winner)):
            continue
        scored = scored_moves(state, winner, roles, fitted_weights()[roles.stage], [0] * 64)
        if isinstance(scored, int):
            assert mates(board, [board_move(board, scored)], bool(winner))
            continue
        ours = {chess.Move(move & 63, move >> 6 & 63, move >> 12 or None) for move in scored[1]}
        legal = {move for move in board.legal_moves if move.promotion in (None, chess.QUEEN)}
        assert ours <= set(board.pseudo_legal_moves), board.fen()
        # The winner's king also keeps off the squares that a piece would attack if the other king stepped aside.
        assert all(move.from_square == board.king(winner) for move in legal - ours), board.fen()
        compared += 1
    assert compared > 100


@pytest.mark.parametrize("positions", [3, 10, 50])
def test_playouts_keep_within_the_budget(positions):
    board = chess.Board("8/8/8/3k4/6r1/8/1P6/4K3 b - -")
    assert find_mate(board, chess.WHITE, Budget(positions)).positions <= positions


def test_the_fit_scores_moves_as_the_solver_does():
    weights = helpmates.shipped() * helpmates.STORED_SCALE
    visits = [square % 3 for square in chess.SQUARES]
    board = chess.Board("2r3k1/1p3ppp/8/1P1n4/8/5N2/5PPP/3R2K1 w - -")
    state = state_of(board)
    for winner, first in (1, 5), (0, -1):
        roles = roles_of(state, winner)
        scores, moves = scored_moves(state, winner, roles, fitted_weights()[roles.stage], visits)
        counts = helpmates.counts_of(scored_moves(state, winner, roles, helpmates.SPELLING, visits)[0])
        men = [first + board.piece_type_at(move & 63) for move in moves]
        assert np.allclose((counts * weights[roles.stage, men]).sum(axis=1), scores)


def test_the_fit_writes_the_weights_that_it_read():
    assert parse_weights(json.loads(helpmates.as_json(helpmates.shipped()))) == fitted_weights()
