"""`flagfall plan`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from flagfall.cli.answers import answer, columns
from flagfall.cli.options import AsJson, Moves
from flagfall.i18n import verbatim
from flagfall.rules.refusal import Refused
from flagfall.rules.timing import report
from flagfall.rules.timing.categories import BODIES
from flagfall.rules.timing.control import TimeControl
from flagfall.rules.timing.planning import USUAL_MARGIN_MINUTES, USUAL_MOVES, Event, start_time
from flagfall.rules.timing.units import SECOND


def plan(
    rounds: Annotated[int, typer.Option(metavar="N", help="The number of rounds.")],
    text: Annotated[str | None, typer.Argument(metavar="[TEXT]", help="The time control, for a timetable.")] = None,
    start: Annotated[
        str | None, typer.Option(metavar="TIME", help="18:30 or 2027-01-15T18:30. Now by default.")
    ] = None,
    hours: Annotated[float | None, typer.Option(metavar="H", help="Find the slowest controls that fit.")] = None,
    margin: Annotated[int, typer.Option(metavar="MINUTES", help="After each round.")] = USUAL_MARGIN_MINUTES,
    moves: Moves = USUAL_MOVES,
    ics: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the timetable as a calendar.")] = None,
    as_json: AsJson = False,
) -> None:
    """Make a timetable for a control, or find the controls that fit the hours."""
    event, now = Event.checked(rounds, margin, moves), datetime.now()
    if (text is None) == (hours is None):
        raise Refused(verbatim("Give either a time control, for a timetable, or --hours, for the controls that fit."))
    if ics and text in (None, "-"):
        raise Refused(verbatim("--ics needs one time control."))
    if hours is not None:
        answer("", lambda _: report.suggestions(event, hours), _suggestions_in_words, as_json=as_json)
        return
    begins = start_time(start, now.date()) if start else now.replace(second=0, microsecond=0)

    def timetable(line: str) -> report.Timetable:
        control = TimeControl.parse(line)
        if ics:
            from flagfall.rules.timing.calendar import to_ics

            _write(ics, to_ics(control, event.timetable(control, begins), round(now.timestamp() * SECOND)))
        return report.timetable(control, event, begins)

    answer(text or "", timetable, _timetable_in_words, as_json=as_json)


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise Refused(verbatim(f"Cannot write {path}: {error.strerror}.")) from None


def _timetable_in_words(table: report.Timetable) -> str:
    day = table["rounds"][0]["starts"].partition("T")[0]

    def when(moment: str) -> str:
        return moment.removeprefix(f"{day}T").replace("T", " ")

    rows = [(str(each["round"]), when(each["starts"]), when(each["games_end"])) for each in table["rounds"]]
    notes = [f"All over by {when(table['ends'])}.", table["overrun"], *(f"Warning: {w}" for w in table["warnings"])]
    body = columns([("Round", "Starts", "Games end by"), *rows])
    return "\n".join([f"{table['control']} on {day}", body, *filter(None, notes)])


def _suggestions_in_words(found: report.Suggestions) -> str:
    rows = [
        (each["control"], f"{each['total_minutes']} min", *map(str, each["categories"].values()))
        for each in found["controls"]
    ]
    return columns([("Control", "In all", *(body.title for body in BODIES.values())), *rows])
