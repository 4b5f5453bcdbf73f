import io

import chess
import chess.pgn

from flagfall.game.ending import Ending, RatingChange, Reason
from flagfall.game.pgn import to_pgn
from flagfall.game.record import Ply, Record
from flagfall.timing.stopwatch import Stopwatch
from tests.support.games import terms


def test_pgn_reads_back_with_its_clocks_and_any_names():
    plies = (Ply("e2e4", 180_000, 0, 0), Ply("e7e5", 180_000, 0, 0), Ply("g1f3", 175_900, 0, 0))
    record = Record(terms(), plies, Stopwatch(), ending=Ending(Reason.FLAG, chess.WHITE, 0), change=RatingChange(9, -8))
    event = 'The "big" one"] [White "x\\'
    game = chess.pgn.read_game(io.StringIO(to_pgn(record, white="O'Néill", black="李", event=event)))
    assert [node.clock() for node in game.mainline()] == [180, 180, 175]
    expected = {"Event": event, "White": "O'Néill", "Black": "李", "Result": "1-0", "TimeControl": "180+2"}
    assert {**expected, "Termination": "time forfeit", "BlackRatingDiff": "-8"}.items() <= dict(game.headers).items()
