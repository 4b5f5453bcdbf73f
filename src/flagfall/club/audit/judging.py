"""Holding one game's recorded result against the rules."""

import chess

from flagfall.club.audit.outcomes import CannotJudge, Obstacle, Outcome, WrongResult
from flagfall.rules.pgn.endings import LOSERS, Ending, Kind, read_ending
from flagfall.rules.pgn.errors import Fault, PgnError
from flagfall.rules.pgn.games import MAX_GAME_CHARACTERS, GameText
from flagfall.rules.pgn.movetext import closing_remarks
from flagfall.rules.pgn.replay import Game, replay
from flagfall.rules.verdict.position import PositionError
from flagfall.rules.verdict.timeout import Rules, draws_by_count, judge_timeout

OBSTACLES = {
    Fault.VARIANT: Obstacle.VARIANT,
    Fault.BAD_START: Obstacle.BAD_START,
    Fault.BAD_MOVE: Obstacle.BAD_MOVE,
    Fault.UNCLOSED: Obstacle.UNCLOSED,
    Fault.UNCLEAR_RESULT: Obstacle.UNCLEAR_RESULT,
    Fault.BOTH_FLAGS: Obstacle.BOTH_FLAGS,
}


def judge_game(text: GameText, rules: Rules, positions: int) -> Outcome:
    if text.too_long:
        return Outcome(obstacle=Obstacle.TOO_LONG, detail=f"over {MAX_GAME_CHARACTERS:,} characters")
    tags, malformed = text.tags()
    ending = read_ending(tags, closing_remarks(text.movetext))
    if ending.kind is not Kind.TIME:
        unknown = ending.words if ending.kind is Kind.NOT_UNDERSTOOD else None
        return Outcome(malformed_tag=malformed, unknown_ending=unknown)
    try:
        game = replay(tags, text.movetext)
        wrong = _wrong_result(game, ending, rules, positions)
    except PgnError as error:
        return Outcome(obstacle=OBSTACLES[error.fault], detail=error.detail, malformed_tag=malformed)
    except CannotJudge as error:
        return Outcome(obstacle=error.obstacle, detail=error.detail, malformed_tag=malformed)
    return Outcome(judged=True, wrong=wrong, malformed_tag=malformed, dropped_castling=game.dropped_castling)


def _recorded_result(game: Game) -> str:
    if game.board.move_stack and game.line.result is None:
        raise CannotJudge(Obstacle.CUT_SHORT)
    if not game.board.move_stack and game.board.board_fen() == chess.STARTING_BOARD_FEN:
        raise CannotJudge(Obstacle.NO_MOVES)
    if (result := game.result()) == "*":
        raise CannotJudge(Obstacle.UNCLEAR_RESULT)
    return result


def _wrong_result(game: Game, ending: Ending, rules: Rules, positions: int) -> WrongResult | None:
    board, tags, recorded = game.board, game.tags, _recorded_result(game)
    flagged = ending.flagged(recorded, board.turn)
    if any(board.legal_moves) and draws_by_count(board, flagged, rules) == (recorded not in LOSERS):
        return None
    try:
        verdict = judge_timeout(board, flagged, rules, positions=positions)
    except PositionError as error:
        raise CannotJudge(Obstacle.BAD_START, str(error)) from None
    if not verdict.decided:
        raise CannotJudge(Obstacle.UNDECIDED, f"{board.fen()} {chess.COLOR_NAMES[flagged]}")
    if verdict.result == recorded:
        return None
    return WrongResult(
        white=tags.get("white", ""),
        black=tags.get("black", ""),
        event=tags.get("event", ""),
        site=tags.get("link") or tags.get("site", ""),
        date=tags.get("date") or tags.get("utcdate", ""),
        round=tags.get("round", ""),
        flagged=chess.COLOR_NAMES[flagged],
        recorded=recorded,
        result=verdict.result,
        rules=rules.value,
        fen=board.fen(),
        can_mate=verdict.can_mate,
        line=tuple(move.uci() for move in verdict.line),
        reason=verdict.reason,
    )
