"""The field in which the time control of an arena or a game is typed."""

from dataclasses import replace

from flagfall.club.settings import limits
from flagfall.i18n import msg
from flagfall.rules.refusal import Refused
from flagfall.rules.timing.categories import categories
from flagfall.rules.timing.control import TimeControl
from flagfall.web.server.fields import Fields
from flagfall.web.server.render import fragment


def chosen_control(sent: Fields) -> TimeControl:
    """Returns the form's time control, taking a guessed one only once the form has shown that guess."""
    control = limits.for_online_game(TimeControl.parse(sent["tc"]))
    if control.assumptions and sent["warned"] != sent["tc"]:
        raise Refused(msg("Check how the time control was read, below. If it is right, press the button again."))
    return replace(control, assumptions=())


def control_summary(text: str) -> str:
    try:
        control = limits.for_online_game(TimeControl.parse(text))
    except Refused as refusal:
        return fragment("calculator/summary.html", problem=refusal)
    return fragment("calculator/summary.html", problem=None, control=control, categories=categories(control))
