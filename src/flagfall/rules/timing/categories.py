"""The names that chess bodies give to time controls. Their lines are in categories.json, which pages share."""

from dataclasses import dataclass
from importlib.resources import files

import msgspec

from flagfall.rules.timing.control import Kind, TimeControl
from flagfall.rules.timing.units import MINUTE, SECOND, span

FIDE_RATES_BLITZ_OVER = 3 * MINUTE
FIDE_FEWEST_FIRST_MOVES = 30
FIDE_RATES_STANDARD = (
    (120 * MINUTE, "for all players"),
    (90 * MINUTE, "when both players are under 2400"),
    (60 * MINUTE, "when both players are under 1800"),
)


class Band(msgspec.Struct, frozen=True):
    """Limits are in seconds. The last band has none."""

    name: str
    under: int | None = None
    up_to: int | None = None
    least_base: int = 0

    @property
    def top_ms(self) -> int | None:
        limit = self.under or self.up_to
        return limit and limit * SECOND

    def holds(self, ms: int) -> bool:
        return self.top_ms is None or ms < self.top_ms or (self.up_to is not None and ms == self.top_ms)


class Body(msgspec.Struct, frozen=True):
    title: str
    bands: tuple[Band, ...]
    moves: int | None = None
    """It measures the time credited by this move. Without one, it adds minutes to seconds, as US Chess does."""
    days: str | None = None
    """Its name for days a move."""

    def band_index(self, ms: int) -> int:
        return next(index for index, band in enumerate(self.bands) if band.holds(ms))

    def lines(self) -> list[tuple[str, str]]:
        """Each band's name, and its limits in words."""
        described, bottom = [], ""
        for band in self.bands:
            top = "" if band.top_ms is None else f"{'under' if band.under else 'up to'} {self.amount(band.top_ms)}"
            described.append((band.name, ", ".join(filter(None, (bottom, top)))))
            bottom = f"{'from' if band.under else 'over'} {self.amount(band.top_ms or 0)}"
        return described

    def amount(self, ms: int) -> str:
        return span(ms) if self.moves else f"{ms / MINUTE:g}"


BODIES = msgspec.json.decode(files(__package__).joinpath("categories.json").read_bytes(), type=dict[str, Body])


@dataclass(frozen=True, slots=True)
class Category:
    body: Body
    name: str | None
    working: str
    measure_ms: int | None = None

    @property
    def place_on_scale(self) -> float | None:
        """From 0 to 1, with every band drawn equally wide."""
        if self.measure_ms is None:
            return None
        bands = self.body.bands
        index = self.body.band_index(self.measure_ms)
        bottom = (bands[index - 1].top_ms or 0) if index else 0
        top = bands[index].top_ms or 3 * bottom
        return (index + min(max((self.measure_ms - bottom) / (top - bottom), 0.06), 0.94)) / len(bands)


def categories(control: TimeControl) -> dict[str, Category]:
    return {key: category(control, body) for key, body in BODIES.items()}


def lichess_category(control: TimeControl) -> str:
    return category(control, BODIES["lichess"]).name or "classical"


def category(control: TimeControl, body: Body) -> Category:
    if control.kind is Kind.CORRESPONDENCE and body.days:
        return Category(body, body.days, f"Days a move are {body.days}.")
    if control.kind not in (Kind.CLOCK, Kind.ODDS):
        return Category(body, None, "It has no category for this kind of control.")
    measured = {side: _measured(side, body) for side in dict.fromkeys(control.sides)}
    side = min(measured, key=lambda side: measured[side][0])
    measure, sum_in_words = measured[side]
    index = body.band_index(measure)
    band, whose = body.bands[index], "For the side with less time, " * (control.kind is Kind.ODDS)
    working = f"{whose}{sum_in_words} = {body.amount(measure)}: {body.lines()[index][1]}."
    if side.first.base_ms < band.least_base * SECOND:
        return Category(body, "unrated", f"{working} But {band.name} needs a base of {span(band.least_base * SECOND)}.")
    return Category(body, band.name, working, measure)


def _measured(control: TimeControl, body: Body) -> tuple[int, str]:
    if body.moves is None:
        bonus = control.first.increment_ms + control.first.delay_ms
        terms = [f"{period.base_ms / MINUTE:g} min" for period in control.periods] + [f"{bonus / SECOND:g} s"]
        return sum(period.base_ms for period in control.periods) + 60 * bonus, " + ".join(terms)
    bases, moves_with = [control.first.base_ms], dict[int, int]()
    for move in range(1, body.moves + 1):
        period, completes = control.period_of(move)
        bonus = period.increment_ms + period.delay_ms
        moves_with[bonus] = moves_with.get(bonus, 0) + 1
        bases += [control.period_of(move + 1)[0].base_ms] * completes
    terms = [span(base) for base in bases] if len(bases) <= 4 else [span(sum(bases))]
    terms += [f"{moves} \u00d7 {bonus / SECOND:g} s" for bonus, moves in moves_with.items()]
    return control.credited_by(body.moves), " + ".join(terms)


def fide_rating(control: TimeControl) -> tuple[bool, str]:
    """Whether FIDE would rate a game, and for whom or why not."""
    fide = category(control, BODIES["fide"])
    if control.kind is Kind.ODDS:
        return False, "FIDE would not rate it: the players' times are unequal."
    if fide.measure_ms is None:
        return False, "FIDE would not rate this kind of control."
    if fide.measure_ms <= FIDE_RATES_BLITZ_OVER:
        return False, f"FIDE would not rate it: blitz needs more than {span(FIDE_RATES_BLITZ_OVER)}."
    if (control.first.moves or FIDE_FEWEST_FIRST_MOVES) < FIDE_FEWEST_FIRST_MOVES:
        return False, f"FIDE would not rate it: a first period needs at least {FIDE_FEWEST_FIRST_MOVES} moves."
    whom = next((whom for least, whom in FIDE_RATES_STANDARD if fide.measure_ms >= least), "for all players")
    return True, f"FIDE would rate it as {fide.name}, {whom}."
