"""A game's final position and its result.

python-chess's reader passes over what it does not know, and so takes the German Sf3 for the pawn move f3. A verdict
needs the true position, so here every word of the main line must be understood.
"""

import re
from collections.abc import Iterator, Mapping

import chess

from flagfall.audit.games import RESULTS
from flagfall.audit.outcomes import CannotJudge, Obstacle
from flagfall.verdict.position import check_position

# Servers also put the speed in the Variant tag.
STANDARD = {"", "?", "standard", "chess", "classical", "normal", "fromposition", "lightning", "blitz", "rapid"}
CHESS960 = {"chess960", "960", "fischerandom", "fischerrandom", "wildfr", "freestyle"}

_COMMENT = re.compile(r"\{[^}]*\}?|;[^\n]*|^%[^\n]*", re.MULTILINE)
_NOISE = re.compile(r"[\0\x1a]|\$\d+|\be\.p\.|\b\d+ ?\.+|[!?]+")
_WORD = re.compile(r"[()]|[^\s()]+")
_REMARK = re.compile(r"(?!--$)[^\w*]+|N|\d{1,3}|ep")
_SPELLINGS = str.maketrans(
    dict(zip("♔♕♖♗♘♚♛♜♝♞", "KQRBN" * 2, strict=True))
    | {"½": "1/2", "…": "...", "\u2013": "-", "\u2014": "-", "\u2011": "-", "\u2212": "-", "\ufeff": " "}
)


def replay(tags: Mapping[str, str], movetext: str) -> tuple[chess.Board, str]:
    board = _starting_position(tags)
    for word in _main_line(movetext):
        if word in RESULTS:
            break
        try:
            move = board.parse_san(word)
        except ValueError:
            move = chess.Move.null()
        if move:
            board.push(move)
        elif not _REMARK.fullmatch(word):
            raise CannotJudge(Obstacle.BAD_MOVE, f"{board.fullmove_number}{'.' if board.turn else '...'} {word}")
    else:
        if board.move_stack:
            raise CannotJudge(Obstacle.CUT_SHORT)
        word = "*"
    if not board.move_stack and board.board_fen() == chess.STARTING_BOARD_FEN:
        raise CannotJudge(Obstacle.NO_MOVES)
    results = {word, tags.get("result", "*").translate(_SPELLINGS).replace(" ", "")} - {"*", "?", ""}
    if len(results) != 1:
        raise CannotJudge(Obstacle.UNCLEAR_RESULT, " and ".join(sorted(results)))
    if (result := results.pop()) not in RESULTS:
        raise CannotJudge(Obstacle.UNCLEAR_RESULT, result)
    return board, result


def _starting_position(tags: Mapping[str, str]) -> chess.Board:
    variant = re.sub(r"[ /_-]", "", tags.get("variant", "").lower())
    if variant not in STANDARD | CHESS960:
        raise CannotJudge(Obstacle.VARIANT, tags["variant"])
    if not tags.get("fen"):
        return chess.Board(chess960=variant in CHESS960)
    try:
        board = chess.Board(tags["fen"], chess960=variant in CHESS960)
        board.chess960 = board.chess960 or board.has_chess960_castling_rights()
        # Position editors often write KQkq wherever the kings stand.
        board.castling_rights = board.clean_castling_rights()
        check_position(board)
    except ValueError as error:
        raise CannotJudge(Obstacle.BAD_START, str(error)) from None
    return board


def _main_line(movetext: str) -> Iterator[str]:
    text = _COMMENT.sub(" ", movetext)
    depth = 0
    for word in _WORD.findall(_NOISE.sub(" ", text if text.isascii() else text.translate(_SPELLINGS))):
        if word == "(":
            depth += 1
        elif word == ")":
            depth = max(depth - 1, 0)
        elif not depth:
            yield word
