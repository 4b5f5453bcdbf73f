import os
from pathlib import Path

import chess
import pytest

from flagfall.rules.verdict.budget import Budget
from flagfall.rules.verdict.solver import find_mate

CORPUS = Path(os.environ.get("FLAGFALL_CORPUS", ""))
pytestmark = pytest.mark.skipif(
    not (CORPUS / "mate-hard.txt").exists(), reason="FLAGFALL_CORPUS names no folder with mate-hard.txt"
)


@pytest.mark.parametrize(("name", "every", "share"), [("mate-hard.txt", 26, 0.8), ("mate-real.txt", 200, 0.98)])
def test_labelled_positions_get_no_wrong_answer(name, every, share):
    decided = []
    for line in (CORPUS / name).read_text().splitlines()[::every]:
        label, fen = line.split(" ", 1)
        for colour, letter in (chess.WHITE, "W"), (chess.BLACK, "B"):
            answer = find_mate(chess.Board(fen), colour, Budget(2000)).can_mate
            assert answer in (None, letter in label), line
            decided.append(answer is not None)
    assert sum(decided) >= share * len(decided)


def test_unfair_timeouts_are_proved_drawn():
    for fen in (CORPUS / "unfair-timeouts.txt").read_text().splitlines()[::10]:
        board = chess.Board(fen)
        assert find_mate(board, not board.turn, Budget()).can_mate is False, fen
