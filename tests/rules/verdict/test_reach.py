from random import Random

import chess

from flagfall.rules.movegen.moves import legal_moves
from flagfall.rules.movegen.state import CELLS, KIND, after, state_of
from flagfall.rules.verdict.mating_net import mate_might_fit
from flagfall.rules.verdict.reach import reach_of
from tests.support.rules.positions import scattered, walled


def wander_within_reach(board, rng, plies):
    state = state_of(board)
    reach = reach_of(state)
    men = {state[CELLS][chess.msb(man.home)] & ~KIND: man for man in reach.men}
    for _ in range(plies):
        if not (moves := legal_moves(state)):
            break
        state = after(state, rng.choice(moves))
        standing = {man & ~KIND: square for square, man in enumerate(state[CELLS]) if man}
        for name, man in men.items():
            assert man.anywhere & 1 << standing[name] if name in standing else man.may_fall, board.fen()


def test_no_game_takes_a_man_beyond_his_reach():
    rng = Random(3)
    for _ in range(150):
        wander_within_reach(walled(rng, rng.randint(0, 5)), rng, 120)


def test_reach_allows_for_en_passant_and_chess960_castling():
    rng = Random(4)
    for board in (
        chess.Board("4k3/8/8/1p1p1p1p/1PpP1P1P/2P5/8/4K3 b - d3"),
        chess.Board("4k3/8/8/8/4p1p1/4pPp1/4P1Pp/4BKRB w G -", chess960=True),
    ):
        for _ in range(30):
            wander_within_reach(board, rng, 10)


def test_every_mate_on_the_board_fits():
    rng, mates = Random(5), 0
    while mates < 16:
        board = walled(rng, 6) if mates % 2 else scattered(rng, 12)
        if board.is_checkmate():
            mates += 1
            assert mate_might_fit(reach_of(state_of(board)), not board.turn), board.fen()
