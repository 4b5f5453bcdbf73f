"""A timetable as an iCalendar file."""

from collections.abc import Callable
from datetime import UTC, datetime
from uuid import NAMESPACE_OID, uuid5

from icalendar import Calendar, Event

from flagfall.i18n import Message, msg
from flagfall.rules.timing.control import TimeControl
from flagfall.rules.timing.notation import in_words
from flagfall.rules.timing.planning import Round
from flagfall.rules.timing.units import SECOND


def to_ics(control: TimeControl, rounds: list[Round], now: int, say: Callable[[Message], str] = str) -> bytes:
    """Returns an iCalendar file whose times have no zone, so that every calendar shows them as printed."""
    calendar = Calendar(prodid="-//Flagfall//Timetable//EN", version="2.0")
    for each in rounds:
        event = Event()
        # The same for the same event, so that importing it again updates it.
        event.add("uid", str(uuid5(NAMESPACE_OID, f"flagfall {rounds[0].starts} {control.write()} {each.number}")))
        event.add("dtstamp", datetime.fromtimestamp(now // SECOND, UTC))
        event.add("dtstart", each.starts)
        event.add("dtend", each.games_end)
        event.add("summary", say(msg("Round {number} ({control})", number=each.number, control=control.write())))
        event.add("description", say(in_words(control)))
        calendar.add_component(event)
    return bytes(calendar.to_ical())
