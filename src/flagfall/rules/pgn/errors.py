"""Why a game cannot be read."""

from enum import Enum, auto

from flagfall.i18n import Message
from flagfall.rules.refusal import Refused


class Fault(Enum):
    VARIANT = auto()
    BAD_START = auto()
    BAD_MOVE = auto()
    UNCLOSED = auto()
    UNCLEAR_RESULT = auto()
    BOTH_FLAGS = auto()


class PgnError(Refused, ValueError):
    """The message is for somebody who gave one game. `detail` is the few words that a list of many games needs."""

    def __init__(self, message: Message, fault: Fault = Fault.BAD_MOVE, detail: str = "") -> None:
        super().__init__(message)
        self.fault, self.detail = fault, detail
