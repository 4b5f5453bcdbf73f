"""The API's routes that read time controls and plan timetables. They need no token."""

from datetime import datetime
from typing import Annotated

from flagfall.i18n import msg, verbatim
from flagfall.rules.refusal import Refused
from flagfall.rules.timing import report
from flagfall.rules.timing.control import TimeControl
from flagfall.rules.timing.planning import (
    MOST_HOURS,
    MOST_MARGIN_MINUTES,
    MOST_MOVES,
    MOST_ROUNDS,
    USUAL_MARGIN_MINUTES,
    USUAL_MOVES,
    Event,
    checked_moves,
    start_time,
)
from flagfall.rules.timing.reading.text import LONGEST_TEXT
from flagfall.web.server.api.routing import JSON, ApiRouter, Content
from flagfall.web.server.api.values import flag, number, text, whole
from flagfall.web.server.fields import Fields, Sent
from flagfall.web.server.site import TheTools, Tools

router = ApiRouter("Time controls", prefix="/api")

MOVES = whole("moves", "The moves in a game.", (1, MOST_MOVES), default=USUAL_MOVES)


@router.operation(
    "GET /time-control",
    "explainTimeControl",
    text("tc", "The control, in any spelling.", required=True, maxLength=LONGEST_TEXT, examples=["3+2"]),
    flag("pgn", "Reads it as a PGN tag.", default=False),
    MOVES,
)
async def time_control(sent: Sent) -> report.ExplainedControl:
    """Explain a time control

    Answers what `flagfall control --json` prints.
    """
    read = TimeControl.from_pgn if sent.flag("pgn") else TimeControl.parse
    return report.explained(read(sent["tc"]), moves_of(sent))


@router.operation(
    "GET /plan",
    "planRounds",
    text("tc", "The control, for a timetable.", maxLength=LONGEST_TEXT, examples=["15+10"]),
    number("hours", "The time available.", (), exclusiveMinimum=0, maximum=MOST_HOURS),
    whole("rounds", "The number of rounds.", (1, MOST_ROUNDS), required=True),
    text("start", "A time such as `19:00`, or a date and time. By default it is now.", examples=["19:00"]),
    whole("margin", "The minutes after each round.", (0, MOST_MARGIN_MINUTES), default=USUAL_MARGIN_MINUTES),
    MOVES,
)
async def plan(
    tools: TheTools, sent: Sent
) -> Annotated[
    report.Timetable | report.Suggestions, Content(JSON, report.Timetable), Content(JSON, report.Suggestions)
]:
    """Make a timetable, or find the controls that fit

    Send either `tc` or `hours`. Answers what `flagfall plan --json` prints.
    """
    if bool(sent["tc"]) == bool(sent["hours"]):
        raise Refused(verbatim("Send either tc, for a timetable, or hours, for the controls that fit."))
    if sent["hours"]:
        return report.suggestions(event_of(sent), sent.number("hours", msg("The hours")))
    return report.timetable(TimeControl.parse(sent["tc"]), event_of(sent), await start_of(sent["start"], tools))


def moves_of(sent: Fields) -> int:
    return checked_moves(sent.number("moves", msg("The number of moves"), USUAL_MOVES))


def event_of(sent: Fields) -> Event:
    margin = sent.number("margin", msg("The margin"), USUAL_MARGIN_MINUTES)
    return Event.checked(sent.number("rounds", msg("The number of rounds")), margin, moves_of(sent))


async def start_of(text: str, tools: Tools) -> datetime:
    """Returns the start that the text gives, or else the time now by the club's clock."""
    now = await tools.local_time()
    return start_time(text, now.date()) if text else now.replace(second=0, microsecond=0, tzinfo=None)
