"""`flagfall verdict`."""

import math
import time
from typing import Annotated, Any, Literal

import chess
import typer

from flagfall.cli.answers import answer
from flagfall.cli.options import AsJson, RulesName
from flagfall.i18n import verbatim
from flagfall.rules.pgn.fen import castling_note, read_position
from flagfall.rules.refusal import Refused
from flagfall.rules.verdict.budget import MAX_POSITIONS
from flagfall.rules.verdict.timeout import Rules, judge_timeout

DEFAULT_SECONDS = 2.0


def verdict(
    fen: Annotated[
        list[str],
        typer.Argument(metavar="FEN", help="A FEN, an EPD or an address that holds one, or - to read one a line."),
    ],
    flagged: Annotated[
        Literal["white", "black"] | None,
        typer.Option(case_sensitive=False, help="Whose flag fell. By default, the side to move."),
    ] = None,
    rules_name: RulesName = "fide",
    budget: Annotated[
        float, typer.Option(metavar="SECONDS", help="The longest search for each position.")
    ] = DEFAULT_SECONDS,
    as_json: AsJson = False,
) -> None:
    """Decide a flag fall: a loss, or a draw because the opponent cannot mate."""
    rules = Rules.named(rules_name.lower())
    if not 0 <= budget < math.inf:
        raise Refused(verbatim(f"--budget must be a number of seconds, 0 or more, not {budget:g}."))
    answer(" ".join(fen), lambda line: _report(line, flagged, rules, budget), _in_words, as_json=as_json)


def _report(text: str, side: str | None, rules: Rules, seconds: float) -> dict[str, Any]:
    words = text.split()
    if words and words[-1].lower() in ("white", "black"):
        side = words.pop().lower()
    position = read_position(" ".join(words))
    board, dropped = position.board, position.dropped_castling
    flagged = board.turn if side is None else side == "white"
    deadline = time.monotonic() + seconds
    found = judge_timeout(board, flagged, rules, positions=MAX_POSITIONS, stop=lambda: time.monotonic() >= deadline)
    return {
        "result": found.result,
        "can_mate": found.can_mate,
        "line": [move.uci() for move in found.line],
        "reason": found.reason,
        "decided": found.decided,
        "flagged": chess.COLOR_NAMES[flagged],
        "rules": rules.value,
        "san": board.variation_san(found.line),
        "notes": [str(castling_note(dropped))] if dropped else [],
    }


def _in_words(report: dict[str, Any]) -> str:
    undecided = "" if report["decided"] else ", undecided"
    lines = [f"{report['result']} ({Rules(report['rules']).label} rule{undecided})", report["reason"]]
    if report["san"]:
        lines.append(f"A possible mate: {report['san']}")
    if undecided:
        lines.append("A larger --budget may decide it.")
    return "\n".join(lines + report["notes"])
