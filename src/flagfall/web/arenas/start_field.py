"""The part of a form that says when an arena starts."""

from datetime import datetime, tzinfo

from flagfall.rules.refusal import Refused
from flagfall.rules.timing.units import MINUTE, SECOND
from flagfall.web.server.fields import Fields

STARTS = {
    "0": "Now",
    "2": "In 2 minutes",
    "5": "In 5 minutes",
    "10": "In 10 minutes",
    "15": "In 15 minutes",
    "set": "At a set time",
}


def chosen_start(sent: Fields, now: int, zone: tzinfo) -> int:
    if sent["start"] not in STARTS:
        raise Refused("Choose when the arena starts.")
    if sent["start"] != "set":
        return now + int(sent["start"]) * MINUTE
    try:
        return round(datetime.fromisoformat(sent["start_at"]).replace(tzinfo=zone).timestamp() * SECOND)
    except (ValueError, OverflowError):
        raise Refused("Give the day and the time of the start.") from None
