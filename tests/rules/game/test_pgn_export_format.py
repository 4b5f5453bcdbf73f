"""Seeded games of every kind, with awkward names, against the standard and against pgn-extract."""

import io
import re
from itertools import product
from random import Random

import chess
import chess.pgn
import pytest

from flagfall.i18n import verbatim
from flagfall.rules.game.ending import Ending, RatingChange, Reason
from flagfall.rules.game.pgn import to_pgn
from flagfall.rules.game.record import Ply, Record
from flagfall.rules.timing.berserk import Berserkers
from flagfall.rules.timing.control import TimeControl
from flagfall.rules.timing.stopwatch import Stopwatch
from tests.support.games import FOOLS_MATE, LOCKED, SCHOLARS_MATE, terms
from tests.support.pgn import extracted

ROSTER = ["Event", "Site", "Date", "Round", "White", "Black", "Result"]
TERMINATIONS = {"abandoned", "adjudication", "normal", "time forfeit", "unterminated"}
CONTROLS = {
    "3+2": "180+2",
    "G/25 d5": "?",
    "40/90, SD/30; +30": "40/5400+30:1800+30",
    "3 days": "1/259200",
    "15 sec": "15+0",
}
AWKWARD = [
    *"\"\\{}[]()%;$*<> \n\r\t\0\x1a\x7f\x85\u2028\ud800é李😀'",
    *('\\"', '"]', "\n\n[Event ", "\n%", " % ", " 1-0 ", "[%clk 9:99:99]", "محمد", "Ann", "x" * 90, "李" * 90),
]
STALEMATE = "c2c4 h7h5 h2h4 a7a5 d1a4 a8a6 a4a5 a6h6 a5c7 f7f6 c7d7 e8f7 d7b7 d8d3 b7b8 d3h7 b8c8 f7g6 c8e6"
WON = {Reason.RESIGNATION, Reason.NO_FIRST_MOVE, Reason.REMOVED, Reason.ABANDONED}
TAG = re.compile(r'\[(\w+) "((?:[^"\\\x00-\x1f]|\\["\\])+)"\]')


def awkward(rng, most):
    return "".join(rng.choices(AWKWARD, k=rng.randrange(most)))


def random_moves(rng):
    board = chess.Board()
    for _ in range(rng.choice([0, 0, 1, 2, 7, 30, 120])):
        board.push(rng.choice(list(board.legal_moves)))
        if not any(board.legal_moves):
            board.pop()
    return [move.uci() for move in board.move_stack]


def random_record(rng, reason, control):
    moves, winner = random_moves(rng), rng.choice(chess.COLORS) if reason in WON else None
    if reason is Reason.MATE:
        winner = rng.choice(chess.COLORS)
        moves = (SCHOLARS_MATE if winner else FOOLS_MATE).split()
    elif reason in (Reason.STALEMATE, Reason.DEAD_POSITION):
        moves = (STALEMATE if reason is Reason.STALEMATE else LOCKED).split()
    elif reason is Reason.FLAG:
        winner = rng.choice([*chess.COLORS, None])
    return Record(
        terms(control=TimeControl.parse(control)),
        tuple(Ply(uci, rng.randrange(10 ** rng.randrange(1, 10)), 0, 0) for uci in moves),
        Stopwatch(),
        ending=reason and Ending(reason, winner, 0, awkward(rng, 40)),
        change=rng.choice([None, RatingChange(0, -7)]),
        berserk=Berserkers(rng.random() < 0.3, rng.random() < 0.3),
    )


@pytest.fixture(scope="module")
def games():
    """Each record with its control as typed, whether it shows clocks, and its PGN."""
    rng, made = Random(8), []
    for reason, control, clocks in product([None, *Reason], CONTROLS, [True, True, False]):
        record = random_record(rng, reason, control)
        names = {part: awkward(rng, 9) for part in ("white", "black", "event")}
        bots = rng.sample(chess.COLORS, rng.randrange(3))
        made.append((record, control, clocks, to_pgn(record, **names, bots=bots, clocks=clocks)))
    return made


def test_pgn_extract_passes_every_game_without_complaint(games):
    assert extracted("".join(f"{text}\n\n\n" for *_, text in games)) == (len(games), "")


@pytest.mark.parametrize(
    ("right", "wrong"),
    [('"Ann"', '"An\nn"'), ("Qxf7#", "Qxf8#"), ('"1-0"', '"0-1"'), ("} 1-0", "} } 1-0"), ("Why", "y" * 90)],
)
def test_pgn_extract_does_complain_of_a_spoilt_game(right, wrong):
    plies = tuple(Ply(uci, 0, 0, 0) for uci in SCHOLARS_MATE.split())
    record = Record(terms(), plies, Stopwatch(), ending=Ending(Reason.MATE, chess.WHITE, 0, verbatim("Why")))
    text = to_pgn(record, white="Ann", black="Bo", event="Club night") + "\n\n"
    assert extracted(text) == (1, "")
    assert extracted(text.replace(right, wrong))[1]


def test_tags_and_lines_are_in_export_format(games):
    for _, control, _, text in games:
        head, movetext = text.split("\n\n")
        pairs = [TAG.fullmatch(line).groups() for line in head.splitlines()]
        names, tags = [name for name, _ in pairs], dict(pairs)
        assert names == ROSTER + sorted(set(names[7:]))
        assert max(len(line.encode()) for line in head.splitlines()) <= 255
        assert (tags["TimeControl"], tags["WhiteElo"], tags["BlackElo"]) == (CONTROLS[control], "1000", "1000")
        assert tags["Termination"] in TERMINATIONS
        assert (tags["Termination"] == "unterminated") == (tags["Result"] == "*")
        assert movetext.split()[-1] == tags["Result"]
        for line in movetext.splitlines():
            assert len(line.encode()) < 80
            assert not line.startswith(("%", "["))
            assert not line.endswith(" ")


def test_moves_and_clocks_read_back(games):
    for record, _, clocks, text in games[::2]:
        game = chess.pgn.read_game(io.StringIO(text))
        expected = [(ply.uci, ply.remaining_ms // 1000 if clocks else None) for ply in record.plies]
        assert [(node.move.uci(), node.clock()) for node in game.mainline()] == expected
        assert not game.errors
