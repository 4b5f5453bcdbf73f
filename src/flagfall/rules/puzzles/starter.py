"""The starter set, so that the trainer is never empty. `fitting/starter_set.py` finds it in the famous games."""

import tomllib
from importlib.resources import files

import chess
import msgspec

from flagfall.rules.puzzles.puzzle import Puzzle

PUZZLES_FILE = "starter.jsonl"


class FamousGame(msgspec.Struct, frozen=True):
    white: str
    black: str
    place: str
    year: str
    result: str
    score: str
    """The whole game in SAN, without move numbers."""

    @property
    def credit(self) -> str:
        return f"{self.white} against {self.black}, {self.place}, {self.year}"

    def moves(self) -> list[str]:
        board = chess.Board()
        return [board.push_san(san).uci() for san in self.score.split()]


def famous_games() -> list[FamousGame]:
    text = (files(__package__) / "famous.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text)["games"], list[FamousGame])


def starter_set() -> list[Puzzle]:
    return msgspec.json.Decoder(Puzzle).decode_lines((files(__package__) / PUZZLES_FILE).read_bytes())
