"""What is said about a text that cannot be read."""

from flagfall.i18n import Message, msg, sentences
from flagfall.rules.refusal import Refused

Span = tuple[int, int]


class TimeControlError(Refused, ValueError):
    """A text that is no time control, or a control that a form cannot hold.

    `span` is where in the text the trouble lies, as a slice; `suggestion` is a spelling that can be read.
    """

    def __init__(self, problem: Message, suggestion: str = "", span: Span = (0, 0)) -> None:
        super().__init__(sentences(problem, msg("Try: {suggestion}", suggestion=suggestion) if suggestion else None))
        self.suggestion, self.span = suggestion, span


SIMPLE = "15+10"
PERIODS = "90 min/40 moves + 30 min + 30 sec/move"


class Source:
    """The text being read, and what had to be assumed about it.

    `error` and `warn` give their message the argument `quoted`, which is the text of the span.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.warnings: dict[Message, None] = {}

    def quote(self, span: Span) -> Message:
        shown = "".join(letter if letter.isprintable() else "?" for letter in " ".join(self.text[slice(*span)].split()))
        return msg("“{text}”", text=shown)

    def error(self, span: Span, problem: Message, suggestion: str = SIMPLE) -> TimeControlError:
        located = msg("{text} (character {place})", text=self.quote(span), place=span[0] + 1)
        return TimeControlError(problem.with_arguments(quoted=located), suggestion, span)

    def warn(self, span: Span, assumption: Message) -> None:
        self.warnings[assumption.with_arguments(quoted=self.quote(span))] = None
