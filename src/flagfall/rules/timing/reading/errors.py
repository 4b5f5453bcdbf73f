"""What is said about a text that cannot be read."""

from flagfall.rules.refusal import Refused

Span = tuple[int, int]


class TimeControlError(Refused, ValueError):
    """A text that is no time control, or a control that a form cannot hold.

    `span` is where in the text the trouble lies, as a slice; `suggestion` is a spelling that can be read.
    """

    def __init__(self, problem: str, suggestion: str = "", span: Span = (0, 0)) -> None:
        super().__init__(problem, suggestion, span)
        self.problem, self.suggestion, self.span = problem, suggestion, span

    def __str__(self) -> str:
        return f"{self.problem} Try: {self.suggestion}" if self.suggestion else self.problem


SIMPLE = "15+10"
PERIODS = "90 min/40 moves + 30 min + 30 sec/move"


class Source:
    """The text being read, and what had to be assumed about it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.warnings: dict[str, None] = {}

    def quote(self, span: Span) -> str:
        shown = "".join(letter if letter.isprintable() else "?" for letter in " ".join(self.text[slice(*span)].split()))
        return f"“{shown}”"

    def error(self, span: Span, problem: str, suggestion: str = SIMPLE) -> TimeControlError:
        return TimeControlError(f"{self.quote(span)} (character {span[0] + 1}) {problem}.", suggestion, span)

    def warn(self, span: Span, assumption: str) -> None:
        self.warnings[f"{self.quote(span)} {assumption}."] = None
