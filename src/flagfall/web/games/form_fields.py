"""The colour and the clock, as chosen on the forms that start a single game."""

import chess

from flagfall.i18n import msg
from flagfall.rules.refusal import Refused
from flagfall.rules.timing.control import TimeControl
from flagfall.web.calculator.control_field import chosen_control
from flagfall.web.server.fields import Fields

COLOURS = {"white": chess.WHITE, "random": None, "black": chess.BLACK}
PRESETS = ("3+2", "5+3", "10+5", "15+10", "30+20")
DEFAULTS = {"colour": "random", "preset": "10+5"}


def colour_named(name: str) -> chess.Color | None:
    if name not in COLOURS:
        raise Refused(msg("Choose a colour: white, black or random."))
    return COLOURS[name]


def chosen_clock(sent: Fields) -> TimeControl:
    return TimeControl.parse(sent["preset"]) if sent["preset"] in PRESETS else chosen_control(sent)
