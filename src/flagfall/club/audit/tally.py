"""The count of what was read, judged and passed over."""

from collections import defaultdict
from dataclasses import dataclass, field

from flagfall.club.audit.outcomes import Obstacle, Outcome
from flagfall.club.audit.run import Place
from flagfall.infra.plain_text import printable
from flagfall.rules.verdict.timeout import Rules

MAX_EXAMPLES = 10
MAX_DETAIL_CHARACTERS = 120


@dataclass(slots=True)
class Cases:
    """Games of one kind: how many, and where the first few are."""

    count: int = 0
    examples: list[str] = field(default_factory=list)

    def add(self, place: Place, detail: str) -> None:
        self.count += 1
        if len(self.examples) < MAX_EXAMPLES:
            where = f"{place.file}, game {place.number}"
            self.examples.append(printable(f"{where}: {detail[:MAX_DETAIL_CHARACTERS]}" if detail else where))

    def lines(self, indent: str) -> list[str]:
        more = self.count - len(self.examples)
        return [indent + line for line in self.examples + ([f"and {more:,} more"] if more else [])]


class Tally:
    def __init__(self) -> None:
        self.read = self.judged = self.should_be_drawn = self.should_be_decisive = 0
        self.unjudged: defaultdict[Obstacle, Cases] = defaultdict(Cases)
        self.malformed, self.unknown_endings, self.stale_castling = Cases(), Cases(), Cases()

    def add(self, place: Place, outcome: Outcome) -> None:
        self.read += 1
        self.judged += outcome.judged
        if outcome.wrong and outcome.wrong.result == "1/2-1/2":
            self.should_be_drawn += 1
        elif outcome.wrong:
            self.should_be_decisive += 1
        if outcome.obstacle:
            self.unjudged[outcome.obstacle].add(place, outcome.detail)
        if outcome.malformed_tag:
            self.malformed.add(place, outcome.malformed_tag)
        if outcome.unknown_ending:
            self.unknown_endings.add(place, outcome.unknown_ending)
        if outcome.dropped_castling:
            self.stale_castling.add(place, outcome.dropped_castling)

    def summary(self, rules: Rules) -> str:
        unjudged = sum(cases.count for cases in self.unjudged.values())
        wrong = self.should_be_drawn + self.should_be_decisive
        lines = []
        if self.malformed.count:
            lines += [f"Warning: a malformed tag in {_games(self.malformed.count)}.", *self.malformed.lines("  ")]
        if count := self.stale_castling.count:
            lines += [f"Note: impossible castling rights were dropped in {_games(count)}."]
            lines += self.stale_castling.lines("  ")
        lines += [
            f"Read {_games(self.read)}: {self.read - self.judged - unjudged:,} not marked as ended on time, "
            f"{self.judged:,} judged, {unjudged:,} could not be judged.",
            f"Wrong by the {rules.label} rule: {_games(wrong)}"
            + (f" ({self.should_be_drawn:,} should be drawn, {self.should_be_decisive:,} won)." if wrong else "."),
        ]
        for obstacle, cases in self.unjudged.items():
            lines += [f"Could not judge {_games(cases.count)}: {obstacle}.", *cases.lines("  ")]
        if count := self.unknown_endings.count:
            lines += [f"Did not understand the ending of {_games(count)}, counted as not ended on time."]
            lines += self.unknown_endings.lines("  ")
        return "\n".join(lines)


def _games(count: int) -> str:
    return f"{count:,} game{'' if count == 1 else 's'}"
