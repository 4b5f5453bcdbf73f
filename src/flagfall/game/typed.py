"""Moves as people type them."""

from collections.abc import Iterable

import chess

from flagfall.refusal import Refused


def board_after(moves: Iterable[str]) -> chess.Board:
    board = chess.Board()
    for uci in moves:
        board.push(chess.Move.from_uci(uci))
    return board


def typed_as_uci(moves: Iterable[str], text: str) -> str:
    return read_move(board_after(moves), text).uci()


def read_move(board: chess.Board, text: str) -> chess.Move:
    """Reads `Nf3`, `nf3`, `g1f3` or `0-0`. As typed comes first, so `bxc3` is a pawn's move where a pawn has it."""
    text = "".join(text.split())
    for spelling in (text, text.lower(), text.capitalize(), text.upper()):
        try:
            if move := board.parse_san(spelling):
                return move
        except chess.AmbiguousMoveError:
            raise Refused(f"More than one piece can play {text}. Name its square too, like g1f3.") from None
        except ValueError:
            continue
    raise Refused(f"{text} is not a legal move here. Type it like e4, Nf3 or g1f3.")
