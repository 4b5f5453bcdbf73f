"""Holding one game's recorded result against the rules."""

import chess

from flagfall.audit.endings import LOSERS, time_ending, who_flagged
from flagfall.audit.games import MAX_GAME_CHARACTERS, GameText
from flagfall.audit.outcomes import CannotJudge, Obstacle, Outcome, WrongResult
from flagfall.audit.replay import replay
from flagfall.verdict.position import PositionError
from flagfall.verdict.timeout import Rules, draws_by_count, judge_timeout


def judge_game(game: GameText, rules: Rules, positions: int) -> Outcome:
    if game.too_long:
        return Outcome(obstacle=Obstacle.TOO_LONG, detail=f"over {MAX_GAME_CHARACTERS:,} characters")
    tags, malformed = game.tags()
    ending = time_ending(tags, game.movetext)
    if ending is None:
        return Outcome(malformed_tag=malformed)
    try:
        wrong = _wrong_result(tags, game.movetext, ending, rules, positions)
    except CannotJudge as error:
        return Outcome(obstacle=error.obstacle, detail=error.detail, malformed_tag=malformed)
    return Outcome(judged=True, wrong=wrong, malformed_tag=malformed)


def _wrong_result(tags: dict[str, str], movetext: str, ending: str, rules: Rules, positions: int) -> WrongResult | None:
    board, recorded = replay(tags, movetext)
    flagged = who_flagged(ending, recorded, board.turn)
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
