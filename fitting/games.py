"""People's games, from JSON lines or from PGN as Lichess publishes it, and the positions in them."""

import gzip
import json
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TextIO

import chess
import chess.pgn

from flagfall.rules.house.model.position import REMEMBERED, MoveContext, Played
from flagfall.rules.movegen.moves import legal_moves
from flagfall.rules.movegen.state import CELLS, KIND, THEM, US, after, state_of

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ONE_KEPT_OUT_IN = 10
_START = state_of(chess.Board())


class Game(NamedTuple):
    ratings: tuple[int, int]
    """White's, then Black's."""
    moves: list[str]

    @property
    def kept_out(self) -> bool:
        """Decided by the moves alone, so that a game which a file holds twice is never on both sides."""
        return zlib.crc32(" ".join(self.moves).encode()) % ONE_KEPT_OUT_IN == 0


def open_text(path: Path) -> TextIO:
    if path.suffix == ".gz":
        return gzip.open(path, "rt", encoding="utf-8-sig", errors="replace")
    if path.suffix == ".zst":
        return zstd.open(path, "rt", encoding="utf-8-sig", errors="replace")
    return path.open(encoding="utf-8-sig", errors="replace")


def rated_pgn_games(path: Path) -> Iterator[chess.pgn.Game]:
    """The sound games of standard chess between two rated people."""
    with open_text(path) as text:
        while game := chess.pgn.read_game(text):
            tags = game.headers
            rated = tags.get("WhiteElo", "").isdigit() and tags.get("BlackElo", "").isdigit()
            standard = tags.get("Variant", "Standard") == "Standard" and "FEN" not in tags
            if rated and standard and not game.errors and "BOT" not in (tags.get("WhiteTitle"), tags.get("BlackTitle")):
                yield game


def game_of(pgn: chess.pgn.Game) -> Game:
    ratings = int(pgn.headers["WhiteElo"]), int(pgn.headers["BlackElo"])
    return Game(ratings, [move.uci() for move in pgn.mainline_moves()])


def read_games(path: Path) -> Iterator[Game]:
    if ".jsonl" not in path.suffixes:
        yield from map(game_of, rated_pgn_games(path))
        return
    with open_text(path) as text:
        for row in map(json.loads, filter(str.strip, text)):
            yield Game((row["white"], row["black"]), row["moves"].split())


def contexts_of(game: Game) -> Iterator[tuple[MoveContext, int]]:
    """Each position, with the index of the move that was played. It ends at the first illegal move."""
    state = _START
    recent: list[Played] = []
    for ply, uci in enumerate(game.moves):
        move = chess.Move.from_uci(uci)
        origin, target = move.from_square, move.to_square
        if state[CELLS][origin] & KIND == chess.KING and abs(target - origin) == 2:
            target = origin + 3 if target > origin else origin - 4
        moves, code = legal_moves(state), origin | target << 6 | (move.promotion or 0) << 12
        if code not in moves:
            return
        yield MoveContext(state, moves, recent, ply, game.ratings[ply % 2]), moves.index(code)
        later = after(state, code)
        recent = [Played(origin, move.to_square, later[US] != state[THEM]), *recent[: REMEMBERED - 1]]
        state = later
