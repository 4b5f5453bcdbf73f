"""Time controls and plans, for anybody."""

from datetime import datetime

from fastapi import APIRouter

from flagfall.refusal import Refused
from flagfall.timing import report
from flagfall.timing.control import TimeControl
from flagfall.timing.planning import (
    USUAL_MARGIN_MINUTES,
    USUAL_MOVES,
    Event,
    checked_moves,
    start_time,
)
from flagfall.web.fields import Fields, Sent
from flagfall.web.site import TheTools, Tools

router = APIRouter(prefix="/api")


@router.get("/time-control")
async def time_control(sent: Sent) -> report.Json:
    read = TimeControl.from_pgn if sent.flag("pgn") else TimeControl.parse
    return report.explained(read(sent["tc"]), moves_of(sent))


@router.get("/plan")
async def plan(tools: TheTools, sent: Sent) -> report.Json:
    if bool(sent["tc"]) == bool(sent["hours"]):
        raise Refused("Send either tc, for a timetable, or hours, for the controls that fit.")
    if sent["hours"]:
        return report.suggestions(event_of(sent), sent.number("hours", "The hours"))
    return report.timetable(TimeControl.parse(sent["tc"]), event_of(sent), await start_of(sent["start"], tools))


def moves_of(sent: Fields) -> int:
    return checked_moves(sent.number("moves", "The number of moves", USUAL_MOVES))


def event_of(sent: Fields) -> Event:
    margin = sent.number("margin", "The margin", USUAL_MARGIN_MINUTES)
    return Event.checked(sent.number("rounds", "The number of rounds"), margin, moves_of(sent))


async def start_of(text: str, tools: Tools) -> datetime:
    """Now, by the club's clock, unless the text says otherwise."""
    now = await tools.local_time()
    return start_time(text, now.date()) if text else now.replace(second=0, microsecond=0, tzinfo=None)
