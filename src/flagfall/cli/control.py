"""`flagfall control`."""

from typing import Annotated

import typer

from flagfall.cli.answers import answer, columns
from flagfall.cli.options import AsJson, Moves
from flagfall.i18n.durations import span
from flagfall.rules.timing.categories import BODIES
from flagfall.rules.timing.control import TimeControl
from flagfall.rules.timing.notation import FORM_NAMES
from flagfall.rules.timing.planning import USUAL_MOVES
from flagfall.rules.timing.report import ExplainedControl, explained
from flagfall.rules.timing.units import SECOND


def control(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="Any spelling, or - for one a line from standard input.")],
    pgn: Annotated[bool, typer.Option("--pgn", help="Read it as a PGN tag, where bare numbers are seconds.")] = False,
    moves: Moves = USUAL_MOVES,
    as_json: AsJson = False,
) -> None:
    """Explain a time control."""
    read = TimeControl.from_pgn if pgn else TimeControl.parse
    answer(text, lambda line: explained(read(line), moves), _in_words, as_json=as_json)


def _in_words(report: ExplainedControl) -> str:
    forms = [
        (str(name), report["forms"][form] or f"({report['cannot_hold'][form]})") for form, name in FORM_NAMES.items()
    ]
    bodies = [
        (body.title, report["categories"][key] or "none", report["arithmetic"][key]) for key, body in BODIES.items()
    ]
    notes = [report["fide_rating"]["explanation"]]
    if (longest := report["max_game_seconds"]) is not None:
        notes.append(f"A game of {report['moves']} moves takes up to {span(round(longest * SECOND))}.")
    notes += filter(None, [report["overrun"], *(f"Warning: {warning}" for warning in report["warnings"])])
    return "\n\n".join([columns([*forms]), columns([*bodies]), "\n".join(notes)])
