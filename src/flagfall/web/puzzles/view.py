"""A puzzle as its page receives it. Until the attempt is over, it holds no move that is yet to be found."""

from typing import Any

import chess

from flagfall.club.puzzles.service import Answer
from flagfall.rules.puzzles.puzzle import Puzzle
from flagfall.web.server.render import FRAME
from flagfall.web.server.words import counted


def view_of(answer: Answer) -> dict[str, Any]:
    puzzle, attempt = answer.puzzle, answer.attempt
    board, positions = chess.Board(puzzle.fen), []
    for uci in attempt.line:
        san = board.san_and_push(chess.Move.from_uci(uci))
        positions.append({"ply": board.ply(), "uci": uci, "san": san, "fen": board.board_fen()})
    is_over = attempt.solved is not None
    headline, detail = _words(answer, [str(position["san"]) for position in positions])
    return {
        "positions": positions,
        "reached": attempt.reached,
        "played": " ".join(attempt.line[1::2]),
        "legal": None if is_over else " ".join(move.uci() for move in board.legal_moves),
        "solved": attempt.solved,
        "headline": headline,
        "detail": detail,
        "rating": answer.solver.level.shown if answer.solver and "no_ratings" not in FRAME.get({}) else None,
        "change": answer.change,
        "game": f"/game/{puzzle.game_id}" if is_over and puzzle.game_id else None,
    }


def in_words(board: chess.Board) -> str:
    """For those who cannot see the board."""

    def side(colour: chess.Color) -> str:
        men = sorted(board.piece_map(mask=board.occupied_co[colour]).items(), key=lambda man: -man[1].piece_type)
        return ", ".join(f"{chess.piece_name(man.piece_type)} {chess.square_name(square)}" for square, man in men)

    return f"White: {side(chess.WHITE)}. Black: {side(chess.BLACK)}."


def _words(answer: Answer, sans: list[str]) -> tuple[str, str]:
    puzzle, attempt = answer.puzzle, answer.attempt
    move = sans[attempt.reached]
    if attempt.solved:
        return ("Checkmate!" if move.endswith("#") else "That's it!"), f"{move} is right."
    if attempt.mistake:
        return "Not this time", f"You played {attempt.mistake}. The answer is {move}."
    if attempt.solved is False:
        return "Here is the answer", f"It is {move}."
    if attempt.reached:
        return f"Right! They play {sans[-1]}", _task(puzzle, len(sans) // 2)
    return f"You are {chess.COLOR_NAMES[puzzle.board().turn].capitalize()}", _task(puzzle, 0)


def _task(puzzle: Puzzle, found: int) -> str:
    return f"Give checkmate in {counted(puzzle.asked - found, 'move')}." if puzzle.mate_in else "Find the best move."
