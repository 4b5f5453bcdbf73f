import io

import chess
import chess.pgn

from flagfall.club.accounts.names import LONGEST_TITLE
from flagfall.rules.game.ending import Ending, RatingChange, Reason
from flagfall.rules.game.pgn import to_pgn
from flagfall.rules.game.record import Ply, Record
from flagfall.rules.timing.berserk import Berserkers
from flagfall.rules.timing.stopwatch import Stopwatch
from tests.support.games import terms


def test_pgn_reads_back_with_its_clocks_and_any_names():
    plies = (Ply("e2e4", 180_000, 0, 0), Ply("e7e5", 180_000, 0, 0), Ply("g1f3", 175_900, 0, 0))
    record = Record(terms(), plies, Stopwatch(), ending=Ending(Reason.FLAG, chess.WHITE, 0), change=RatingChange(9, -8))
    event = 'The "big" one"] [White "x\\'
    game = chess.pgn.read_game(io.StringIO(to_pgn(record, white="O'Néill", black="李", event=event)))
    assert [node.clock() for node in game.mainline()] == [180, 180, 175]
    expected = {"Event": event, "White": "O'Néill", "Black": "李", "Result": "1-0", "TimeControl": "180+2"}
    assert {**expected, "Termination": "time forfeit", "BlackRatingDiff": "-8"}.items() <= dict(game.headers).items()


def test_bots_and_berserk_are_tagged_and_parts_can_be_left_out():
    plies = (Ply("e2e4", 90_000, 0, 0), Ply("e7e5", 3_723_000, 0, 0))
    record = Record(terms(), plies, Stopwatch(), berserk=Berserkers(white=True))

    def written(**options):
        return to_pgn(record, white="Ann", black="Robo", event="Friday", bots=[chess.BLACK], **options)

    head, movetext = written().split("\n\n")
    marks = [line for line in head.splitlines() if "Title" in line or "Berserk" in line]
    assert marks == ['[BlackTitle "BOT"]', '[WhiteBerserk "true"]']
    assert movetext == written(tags=False) == "1. e4 { [%clk 0:01:30] } 1... e5 { [%clk 1:02:03] } *"
    assert written(clocks=False) == f"{head}\n\n1. e4 e5 *"
    assert written(moves=False) == f"{head}\n\n*"


def test_the_longest_name_of_an_arena_is_kept_whole():
    for event in ("😀" * LONGEST_TITLE, '"' * LONGEST_TITLE):
        text = to_pgn(Record(terms(), (), Stopwatch()), white="Ann", black="Bo", event=event)
        assert chess.pgn.read_headers(io.StringIO(text))["Event"] == event
