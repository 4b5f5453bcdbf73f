"""Flagfall: a chess club in one command.

The subpackages are private. docs/interfaces.md lists what programs may rely on.
"""

from flagfall.rules.timing.clock import Clock
from flagfall.rules.timing.control import TimeControl
from flagfall.rules.timing.reading.errors import TimeControlError
from flagfall.rules.verdict.timeout import judge_timeout

__all__ = ["Clock", "TimeControl", "TimeControlError", "judge_timeout"]
