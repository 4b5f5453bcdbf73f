"""A puzzle as its page receives it. Until the attempt is over, it holds no move that is yet to be found."""

from typing import Any

import chess

from flagfall.club.puzzles.service import Answer
from flagfall.i18n import Message, commas, msg, plural
from flagfall.i18n.languages import say
from flagfall.rules.puzzles.puzzle import Puzzle
from flagfall.rules.verdict.position import side_name
from flagfall.web.server.render import FRAME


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
        "headline": say(headline),
        "detail": say(detail),
        "rating": answer.solver.level.shown if answer.solver and "no_ratings" not in FRAME.get({}) else None,
        "change": answer.change,
        "game": f"/game/{puzzle.game_id}" if is_over and puzzle.game_id else None,
    }


def in_words(board: chess.Board) -> Message:
    """Describes the position in words, for those who cannot see the board."""

    def side(colour: chess.Color) -> Message:
        men = sorted(board.piece_map(mask=board.occupied_co[colour]).items(), key=lambda man: -man[1].piece_type)
        return commas(_on_square(man.piece_type, chess.square_name(square)) for square, man in men)

    return msg("White: {white}. Black: {black}.", white=side(chess.WHITE), black=side(chess.BLACK))


def _on_square(piece: chess.PieceType, square: str) -> Message:
    return {
        chess.PAWN: msg("pawn {square}", square=square),
        chess.KNIGHT: msg("knight {square}", square=square),
        chess.BISHOP: msg("bishop {square}", square=square),
        chess.ROOK: msg("rook {square}", square=square),
        chess.QUEEN: msg("queen {square}", square=square),
        chess.KING: msg("king {square}", square=square),
    }[piece]


def _words(answer: Answer, sans: list[str]) -> tuple[Message, Message]:
    puzzle, attempt = answer.puzzle, answer.attempt
    move = sans[attempt.reached]
    if attempt.solved:
        return (msg("Checkmate!") if move.endswith("#") else msg("That's it!")), msg("{move} is right.", move=move)
    if attempt.mistake:
        return msg("Not this time"), msg(
            "You played {mistake}. The answer is {move}.", mistake=attempt.mistake, move=move
        )
    if attempt.solved is False:
        return msg("Here is the answer"), msg("It is {move}.", move=move)
    if attempt.reached:
        reply = sans[-1]
        return msg("Right! They play {reply}", reply=reply), _task(puzzle, len(sans) // 2)
    return msg("You are {side}", side=side_name(puzzle.board().turn)), _task(puzzle, 0)


def _task(puzzle: Puzzle, found: int) -> Message:
    if not puzzle.mate_in:
        return msg("Find the best move.")
    return plural("Give checkmate in {count} move.", "Give checkmate in {count} moves.", count=puzzle.asked - found)
