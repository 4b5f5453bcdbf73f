"""The final position of one pasted game.

python-chess's own reader skips what it does not know, so it plays the German "Sf3" as a pawn's move, and it stops at a
blank line. Either would give a ruling on the wrong position, so here every word of the main line must be understood.
"""

import io
import re
from contextlib import suppress

import chess
import chess.pgn

from flagfall.refusal import Refused
from flagfall.verdict.position import read_fen
from flagfall.web.pages.flag_fall.ruling import fen_of

STANDARD = {"", "from position", *(alias.lower() for alias in chess.Board.aliases)}
TOKEN = re.compile(
    r"""(?P<tag>\[\w[^\n]{0,500}?"\s?\])
    |(?P<note>\{[^}]*\}|;.*|^%.*|\$\d+|e\.p\.|\d+(?:[.…]+|(?!\S)))
    |(?P<result>1-0|0-1|1/2-1/2|½-½|\*)
    |(?P<mark>[(){])
    |(?P<word>[^\s(){;$]+)""",
    re.VERBOSE | re.MULTILINE,
)
EVALUATION = re.compile(r"(?!--)[-+=/!?.±∓∞⩲⩱]+")
LONGEST_QUOTE = 30


def final_fen(text: str) -> str:
    tags, words = _tags_and_main_line(text)
    headers = chess.pgn.read_headers(io.StringIO("\n".join(tags))) or chess.pgn.Headers({})
    if (variant := headers.get("Variant", "")).lower() not in STANDARD and not headers.is_chess960():
        raise Refused(
            f"That game is of the variant {_quoted(variant)}. Only standard chess and Chess960 can be judged."
        )
    if not words and "FEN" not in headers:
        raise Refused("That PGN has no moves and no FEN tag, so it gives no position.")
    start = headers.get("FEN", chess.STARTING_FEN)
    if headers.is_chess960():
        # `read_fen` names the fault of a FEN that cannot be read.
        with suppress(ValueError):
            start = fen_of(chess.Board(start, chess960=True))
    board = read_fen(start)
    for word in words:
        board.push(_move(board, word))
    return fen_of(board)


def _tags_and_main_line(text: str) -> tuple[list[str], list[str]]:
    tags: list[str] = []
    words: list[str] = []
    depth, is_over = 0, False
    for match in TOKEN.finditer(text):
        kind, token = match.lastgroup, match[0]
        if kind == "mark":
            depth += 1 if token == "(" else -1
            if token == "{" or depth < 0:
                raise Refused(f"That PGN has a {_quoted(token)} without its other half.")
        elif depth or kind == "note" or EVALUATION.fullmatch(token):
            continue
        elif kind == "result":
            is_over = True
        elif is_over or (kind == "tag" and words):
            raise Refused(f"That PGN goes on after its game ends, at {_quoted(token)}. Paste one game only.")
        else:
            (tags if kind == "tag" else words).append(token)
    if depth:
        raise Refused("That PGN has a “(” without its other half.")
    return tags, words


def _move(board: chess.Board, word: str) -> chess.Move:
    try:
        if move := board.parse_san(word.rstrip("!?")):
            return move
        fault = "is a pass, which chess does not allow"
    except chess.IllegalMoveError:
        fault = "is not legal there"
    except chess.AmbiguousMoveError:
        fault = "could be played by more than one piece"
    except chess.InvalidMoveError:
        if not board.move_stack:
            raise Refused(f"That is neither a FEN nor a PGN: {_quoted(word)} is not a move or a tag.") from None
        fault = "is not a move in English notation (K, Q, R, B, N)"
    side = chess.COLOR_NAMES[board.turn].title()
    raise Refused(f"That PGN breaks at {side}'s move {board.fullmove_number}: {_quoted(word)} {fault}.")


def _quoted(text: str) -> str:
    return f"“{text[:LONGEST_QUOTE]}{'…' * (len(text) > LONGEST_QUOTE)}”"
