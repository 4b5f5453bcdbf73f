"""Inserting many moves with few statements.

Row by row, the driver hands Python's lock to the event loop and back for each move, which costs more than the insert.
"""

from functools import cache
from itertools import chain

from sqlalchemy import Connection

from flagfall.infra.db import tables
from flagfall.infra.db.transactions import is_sqlite
from flagfall.rules.game.record import Ply

MoveRow = tuple[str, int, str, int, int, int]
"""A row of `moves`, in the order of its columns."""

MOST_ROWS = 128


def move_row(game: str, number: int, ply: Ply) -> MoveRow:
    return game, number, ply.uci, ply.remaining_ms, ply.allowance_ms, ply.played_at


def insert_moves(connection: Connection, moves: list[MoveRow]) -> None:
    mark, done = "?" if is_sqlite(connection) else "%s", 0
    while left := len(moves) - done:
        # Powers of two, so that there are few statements to keep prepared.
        rows = min(MOST_ROWS, 1 << left.bit_length() - 1)
        connection.exec_driver_sql(_insert(mark, rows), tuple(chain.from_iterable(moves[done : done + rows])))
        done += rows


@cache
def _insert(mark: str, rows: int) -> str:
    columns = tables.moves.columns.keys()
    row = f"({', '.join([mark] * len(columns))})"
    return f"INSERT INTO moves ({', '.join(columns)}) VALUES {', '.join([row] * rows)}"
