"""Flagfall: a chess club in one command.

The subpackages are private. docs/interfaces.md lists what programs may rely on.
"""

from flagfall.timing.clock import Clock
from flagfall.timing.control import TimeControl
from flagfall.timing.reading.errors import TimeControlError
from flagfall.verdict.timeout import judge_timeout

__all__ = ["Clock", "TimeControl", "TimeControlError", "judge_timeout"]
