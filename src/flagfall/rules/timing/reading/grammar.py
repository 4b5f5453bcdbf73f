"""Deciding what each amount is: which words belong to it, and whether it is a period's time or a bonus a move."""

from dataclasses import dataclass

from flagfall.i18n import msg
from flagfall.rules.timing.reading.errors import PERIODS, Source
from flagfall.rules.timing.reading.parts import Amount, Joint, Mark, Part
from flagfall.rules.timing.units import MINUTE

BONUS_MARKS = {"move", "increment", "delay"}
KINDS = {"increment", "delay"}
LONGEST_USUAL_BONUS = 5 * MINUTE
LONGEST_EXTRA_BONUS = 2 * MINUTE
"""Words like "extra" and "added" are also said of a later period's time."""


@dataclass(frozen=True, slots=True)
class Place:
    """A mark, with the amounts before it (the nearest first) and after it, and the nearest of each in its clause."""

    mark: Mark
    earlier: list[Amount]
    later: list[Amount]
    before: Amount | None
    after: Amount | None


def described(source: Source, parts: list[Part]) -> list[Amount]:
    """The amounts in order, with `is_bonus` decided. Every mark is given to one of them, or named in a warning."""
    amounts, places = _placed(parts)
    counts_moves = any(each.moves for each in amounts) or any(place.mark.number > 1 for place in places)
    for place in places:
        if place.mark.meaning in ("rest", "all/"):
            _give_rest(place)
    for place in places:
        if place.mark.meaning in BONUS_MARKS:
            _give_bonus(source, place, amounts, places, counts_moves=counts_moves)
    for place in places:
        if place.mark.meaning == "moves":
            _give_moves(source, place)
        elif place.mark.number:
            _give_reference(source, place)
    repeats = any(place.mark.meaning == "repeat" for place in places)
    for index, amount in enumerate(amounts):
        amount.is_bonus = _is_bonus(source, amount, amounts[:index], amounts[index + 1 :], repeats=repeats)
    for place in places:
        _warn_if_left_over(source, place, amounts)
    return amounts


def _warn_if_left_over(source: Source, place: Place, amounts: list[Amount]) -> None:
    """Names a word that the reading does not bear out."""
    mark, times = place.mark, [each for each in amounts if not each.is_bonus]
    beside = [each for each in (place.before, place.after) if each] or [*place.earlier[:1], *place.later[:1]]
    match mark.meaning:
        case "increment":
            adds_a_period = not mark.is_exact and any(each in times[1:] for each in beside)
            borne_out = adds_a_period or any(each.is_bonus and not each.marks & {"delay"} for each in beside)
            borne_out = borne_out or (not mark.is_exact and any(each.is_bonus for each in beside))
        case "rest" | "all/":
            borne_out = any(each.is_bonus or each.moves is None for each in (*beside, *times[-1:]))
        case "repeat":
            borne_out = bool(times and times[-1].moves)
        case "only":
            borne_out = len(times) == 1 or any(each.references for each in amounts if each.is_bonus)
        case _:
            borne_out = True
    if not borne_out:
        source.warn(mark.span, msg("{quoted} does not fit the rest of the text, and was left out."))


def _placed(parts: list[Part]) -> tuple[list[Amount], list[Place]]:
    amounts: list[Amount] = []
    clauses, marks, clause, joint = [], [], 0, ""
    for part in parts:
        if isinstance(part, Joint):
            clause += 1
            joint = part.meaning if joint in ("", "comma") else joint
        elif isinstance(part, Amount):
            part.joint, joint = joint, ""
            amounts.append(part)
            clauses.append(clause)
        else:
            marks.append((part, len(amounts), clause))
    places = [
        Place(
            mark,
            amounts[:index][::-1],
            amounts[index:],
            amounts[index - 1] if index and clauses[index - 1] == clause else None,
            amounts[index] if index < len(amounts) and clauses[index] == clause else None,
        )
        for mark, index, clause in marks
    ]
    return amounts, places


def _give_rest(place: Place) -> None:
    nearest = [place.after, place.before] if place.mark.leads else [place.before, place.after]
    if amount := next((each for each in nearest if each and each.moves is None), None):
        amount.marks.add("rest")
        amount.notation |= {place.mark.meaning}


def _give_bonus(
    source: Source, place: Place, amounts: list[Amount], places: list[Place], *, counts_moves: bool
) -> None:
    """Gives "increment", "delay" or "a move" to the amount next to it."""
    mark = place.mark
    has_main_time = any((each.unit and not each.in_seconds) or "rest" in each.marks for each in amounts[1:])

    def is_free(amount: Amount) -> bool:
        """Adjacent words share an amount, as in "Bronstein delay", unless each has one of its own."""
        return not (amount.marks & KINDS and mark.meaning in KINDS and amount is place.before and place.after)

    def fits(amount: Amount) -> bool:
        is_main = amount is amounts[0] and not (has_main_time and amount is place.after and mark.meaning != "move")
        return amount.in_seconds or (amount.is_bare and not (is_main or amount.moves or "rest" in amount.marks))

    def fits_in_minutes(amount: Amount) -> bool:
        if not amount.unit or amount is amounts[0] or amount.moves or "rest" in amount.marks:
            return False
        if mark.meaning == "increment" and not mark.is_exact:
            return amount.value * amount.unit <= LONGEST_EXTRA_BONUS
        return amount.value * amount.unit <= LONGEST_USUAL_BONUS or (mark.meaning in KINDS and not counts_moves)

    order = [place.after, place.before] if _looks_forward(place, amounts, places) else [place.before, place.after]
    nearest = [each for each in order if each]
    neighbours = [] if nearest else [*place.earlier[:1], *place.later[:1]]
    in_seconds = sorted(filter(fits, nearest), key=lambda each: not is_free(each))
    if amount := next(iter([*in_seconds, *filter(fits_in_minutes, nearest), *filter(fits, neighbours)]), None):
        amount.marks.add(mark.meaning)
        if amount is amounts[0] and amount is place.before and place.after and mark.meaning in KINDS:
            source.warn(amount.span, msg("{quoted} was read as the time a move, and what follows it as the main time."))
        if amount.unit and not amount.in_seconds and amount.value * amount.unit > LONGEST_USUAL_BONUS:
            source.warn(amount.span, msg("{quoted} was read as time for every move, though that is very long."))
    elif mark.meaning != "increment" or len(amounts) == 1:
        raise source.error(
            mark.span, msg("{quoted} needs a main time and a number of seconds a move."), "15 min + 10 sec/move"
        )


def _looks_forward(place: Place, amounts: list[Amount], places: list[Place]) -> bool:
    """Whether a word between two amounts is said of the second."""
    mark, before, after = place.mark, place.before, place.after
    if mark.meaning == "move":
        return False
    if mark.leads or not (before and before.in_seconds):
        return True
    if after is None or not (after.in_seconds or (after.is_bare and after is amounts[-1])):
        return False
    has_its_own_word = any(each.before is after and each.mark.meaning in KINDS for each in places)
    return before is amounts[0] or not has_its_own_word


def _give_moves(source: Source, place: Place) -> None:
    def fits(amount: Amount | None) -> bool:
        return amount is not None and amount.moves is None and not amount.marks & BONUS_MARKS

    def is_surely_a_period(amount: Amount) -> bool:
        return amount is place.earlier[-1] or amount.joint != "plus" or not (amount.in_seconds or amount.is_bare)

    periods_before = [each for each in place.earlier if is_surely_a_period(each) and not each.marks & BONUS_MARKS]
    if place.mark.number == 1 and place.before and place.before not in periods_before:
        place.before.marks.add("move")  # "30 seconds for 1 move"
        return
    before = place.before if place.before in periods_before else None
    amount = next(filter(fits, [before, place.after, *periods_before[:1], *place.later[:1]]), None)
    if amount is None:
        raise source.error(place.mark.span, msg("{quoted} has no time of its own."), PERIODS)
    amount.moves = place.mark.number


def _give_reference(source: Source, place: Place) -> None:
    """ "From move 1" is said of a bonus. The others are said of the amount beside them, whatever it is."""
    mark = place.mark
    if mark.meaning == "from" and mark.number == 1:
        near = [each for each in (place.before, place.after, *place.earlier, *place.later) if each]
        amount = next((each for each in near if each.in_seconds or each.is_bare or each.marks & BONUS_MARKS), None)
    else:
        # "After move 40, 30 minutes are added" opens its sentence; "30 seconds a move, from move 41" closes it.
        opens = mark.meaning != "from" and place.later and not place.later[0].in_seconds
        amount = place.before or place.after or next(iter(place.later if opens else place.earlier or place.later), None)
    if amount is None:
        raise source.error(
            mark.span, msg("{quoted} has no time that it could apply to."), "90 min + 30 sec from move 1"
        )
    amount.references.append(mark)


def _is_bonus(source: Source, amount: Amount, earlier: list[Amount], later: list[Amount], *, repeats: bool) -> bool:
    if amount.marks & BONUS_MARKS:
        return True
    period = next((each for each in reversed(earlier) if not each.is_bonus), None)
    if period is None or amount.moves is not None or not (amount.in_seconds or amount.is_bare):
        return False
    bonus_follows = bool(later) and later[0].joint == "plus" and (later[0].is_bare or later[0].in_seconds)
    if amount.in_seconds:
        return not (period.moves and amount.joint in ("comma", "then") and (bonus_follows or "rest" in amount.marks))
    if amount.joint != "plus" or "rest" in amount.marks or earlier[-1].is_bonus:
        return False
    begins_later = any(mark.meaning in ("after", "at") for mark in amount.references)
    if period.moves is None and not begins_later:
        return True
    if "a:b" in amount.notation or (bonus_follows and later[0].moves is None):
        return False
    if any(each.moves or "rest" in each.marks or not (each.in_seconds or each.marks & BONUS_MARKS) for each in later):
        return True
    if repeats or later:
        return repeats
    raise source.error(
        amount.span, msg("{quoted} could be the minutes of a later period, or the seconds of an increment."), PERIODS
    )
