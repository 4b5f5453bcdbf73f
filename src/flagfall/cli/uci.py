"""A house player's side of the Universal Chess Interface."""

import secrets
import time
from dataclasses import replace
from itertools import takewhile

import chess

from flagfall.house.player import Turn, decide_on, likeliest
from flagfall.house.roster import ROSTER
from flagfall.refusal import Refused
from flagfall.timing.units import HOUR, MINUTE, SECOND
from flagfall.verdict.position import read_fen

WEAKEST, STRONGEST = ROSTER[0].strength, ROSTER[-1].strength
DEFAULT_ELO = 1500
AMPLE_CLOCK = 30 * MINUTE, 20 * SECOND
MOVE_TIMES_A_CLOCK = 10
"""`movetime` is played as an increment on a clock this many times as long, so that a move takes no more than it."""
TRIES_FOR_A_LISTED_MOVE = 20
LONGEST_QUOTE = 40

NUMBERS_OF_GO = ("wtime", "btime", "winc", "binc", "movetime", "movestogo", "depth", "nodes", "mate")
WORDS_OF_GO = (*NUMBERS_OF_GO, "searchmoves", "ponder", "infinite")
NO_MOVE = "bestmove (none)"
IDENTITY = (
    "id name Flagfall",
    "id author the Flagfall project",
    f"option name UCI_Elo type spin default {DEFAULT_ELO} min {WEAKEST} max {STRONGEST}",
    "option name UCI_LimitStrength type check default true",
    "option name Likeliest type check default false",
    "uciok",
)


class Session:
    """A move is chosen before the next line is read: searches are short, so `stop` has nothing to interrupt."""

    def __init__(self) -> None:
        self._elo, self._likeliest = DEFAULT_ELO, False
        self._board: chess.Board | None = chess.Board()
        self._held: list[str] = []
        """The `bestmove` of an infinite or pondering search, which must wait to be asked for."""

    def hear(self, words: list[str]) -> list[str]:
        """The lines that answer one command."""
        try:
            match words:
                case ["uci", *_]:
                    return list(IDENTITY)
                case ["isready", *_]:
                    return ["readyok"]
                case ["setoption", *rest]:
                    self._set_option(rest)
                case ["position", *rest]:
                    # A move for the position before would be worse than no move.
                    self._board = None
                    self._board = _position(rest)
                case ["go", *rest]:
                    return self._release() + self._go(rest)
                case ["stop" | "ponderhit", *_]:
                    return self._release()
                case [] | ["ucinewgame" | "debug" | "register", *_]:
                    pass
                case _:
                    raise Refused(f"{_quoted(words[0])} is not a UCI command.")
        except Refused as refusal:
            return [f"info string {refusal}"]
        return []

    def _set_option(self, words: list[str]) -> None:
        match [word.lower() for word in words]:
            case ["name", "uci_elo", "value", value]:
                wanted = _number("UCI_Elo", value)
                self._elo = min(max(wanted, WEAKEST), STRONGEST)
                if self._elo != wanted:
                    raise Refused(f"UCI_Elo runs from {WEAKEST} to {STRONGEST}, so it is now {self._elo}.")
            case ["name", "likeliest", "value", "true" | "false" as value]:
                self._likeliest = value == "true"
            case ["name", "uci_limitstrength", "value", "true" | "false"]:
                pass
            case _:
                raise Refused(
                    f"Cannot set {_quoted(' '.join(words))}. The options are UCI_Elo (a number), "
                    "and Likeliest and UCI_LimitStrength (true or false)."
                )

    def _release(self) -> list[str]:
        held, self._held = self._held, []
        return held

    def _go(self, words: list[str]) -> list[str]:
        lines = self._search(words)
        if "infinite" in words or "ponder" in words:
            self._held = [lines.pop()]
        return lines

    def _search(self, words: list[str]) -> list[str]:
        """Ends with a `bestmove` whatever is wrong, since the other side waits for one."""
        board, began = self._board, time.monotonic()
        if board is None:
            return ["info string The last position was refused, so there is no move.", NO_MOVE]
        if not any(board.legal_moves):
            return [f"info depth 0 score {'mate' if board.is_check() else 'cp'} 0", NO_MOVE]
        numbers, faults = _numbers(words)
        listed = _listed_moves(board, words)
        if "searchmoves" in words and not listed:
            faults.append("searchmoves names no legal move, so every move is allowed.")
        turn = Turn((), self._elo, *_clock(numbers, board.turn), secrets.randbits(64))
        move = likeliest(board, self._elo).uci() if self._likeliest else decide_on(board, turn).move
        if listed and move not in listed:
            move = self._choose_among(listed, board, turn)
        spent = round((time.monotonic() - began) * SECOND)
        return [*(f"info string {fault}" for fault in faults), f"info time {spent} pv {move}", f"bestmove {move}"]

    def _choose_among(self, listed: list[str], board: chess.Board, turn: Turn) -> str:
        seeds = range(0 if self._likeliest else TRIES_FOR_A_LISTED_MOVE)
        glances = (decide_on(board, replace(turn, seed=turn.seed + seed, effort=0)).move for seed in seeds)
        return next((move for move in glances if move in listed), listed[0])


def _position(words: list[str]) -> chess.Board:
    start = list(takewhile(lambda word: word != "moves", words))
    match start:
        case ["startpos"]:
            board = chess.Board()
        case ["fen", *fields]:
            board = read_fen(" ".join(fields))
        case _:
            raise Refused("position needs startpos or fen FEN, and then perhaps moves.")
    for word in words[len(start) + 1 :]:
        if not (move := _legal_move(board, word)):
            raise Refused(f"{_quoted(word)} is not a legal move in {board.fen()}.")
        board.push(move)
    return board


def _legal_move(board: chess.Board, word: str) -> chess.Move | None:
    try:
        return board.parse_uci(word) or None
    except ValueError:
        return None


def _listed_moves(board: chess.Board, words: list[str]) -> list[str]:
    if "searchmoves" not in words:
        return []
    listed = takewhile(lambda word: word not in WORDS_OF_GO, words[words.index("searchmoves") + 1 :])
    return [move.uci() for word in listed if (move := _legal_move(board, word))]


def _numbers(words: list[str]) -> tuple[dict[str, int], list[str]]:
    """The limits of a `go`, and what was wrong with any that were left out."""
    numbers, faults = {}, []
    for name, value in zip(words, [*words[1:], ""], strict=False):
        if name in NUMBERS_OF_GO:
            try:
                numbers[name] = min(max(_number(name, value), 0), HOUR)
            except Refused as fault:
                faults.append(str(fault))
    return numbers, faults


def _clock(numbers: dict[str, int], colour: chess.Color) -> tuple[int, int]:
    """The mover's time and increment."""
    side = "w" if colour == chess.WHITE else "b"
    clocks = []
    if f"{side}time" in numbers:
        clocks.append((numbers[f"{side}time"], numbers.get(f"{side}inc", 0)))
    if "movetime" in numbers:
        clocks.append((numbers["movetime"] * MOVE_TIMES_A_CLOCK, numbers["movetime"]))
    return min(clocks, default=AMPLE_CLOCK)


def _number(name: str, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise Refused(f"{name} needs a whole number, not {_quoted(text)}.") from None


def _quoted(text: str) -> str:
    return repr(text[:LONGEST_QUOTE])
