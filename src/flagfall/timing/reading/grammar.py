"""Deciding what each amount is: which words belong to it, and whether it is a period's time or a bonus a move."""

from dataclasses import dataclass

from flagfall.timing.reading.errors import PERIODS, Source
from flagfall.timing.reading.parts import Amount, Joint, Mark, Part
from flagfall.timing.units import MINUTE

BONUS_MARKS = {"move", "increment", "delay"}
LONGEST_BONUS_IN_MINUTES = {"move": 5, "delay": 5, "increment": 2}
"""Words like "bonus" and "added" are also said of a later period's time."""


@dataclass(frozen=True, slots=True)
class Place:
    """A mark, with the amounts before it (the nearest first) and after it, and the nearest of each in its clause."""

    mark: Mark
    earlier: list[Amount]
    later: list[Amount]
    before: Amount | None
    after: Amount | None


def described(source: Source, parts: list[Part]) -> list[Amount]:
    """The amounts in order, with every mark given to one of them and `is_bonus` decided."""
    amounts, places = _placed(parts)
    for place in places:
        if place.mark.meaning == "rest":
            _give_rest(place)
    for place in places:
        if place.mark.meaning in BONUS_MARKS:
            _give_bonus(source, place, amounts)
    for place in places:
        if place.mark.meaning == "moves":
            _give_moves(source, place)
        elif place.mark.number:
            _give_reference(source, place)
    repeats = any(place.mark.meaning == "repeat" for place in places)
    for index, amount in enumerate(amounts):
        amount.is_bonus = _is_bonus(source, amount, amounts[:index], amounts[index + 1 :], repeats=repeats)
    return amounts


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


def _give_bonus(source: Source, place: Place, amounts: list[Amount]) -> None:
    mark = place.mark

    def fits(amount: Amount) -> bool:
        is_a_period = amount is amounts[0] or amount.moves is not None or "rest" in amount.marks
        return amount.in_seconds or (amount.is_bare and not is_a_period)

    forwards = mark.meaning != "move" and (mark.leads or not (place.before and place.before.in_seconds))
    nearest = [each for each in ([place.after, place.before] if forwards else [place.before, place.after]) if each]
    longest = LONGEST_BONUS_IN_MINUTES[mark.meaning] * MINUTE
    in_minutes = [
        each for each in nearest if each.unit and each.value * each.unit <= longest and each is not amounts[0]
    ]
    neighbours = [] if nearest else [*place.earlier[:1], *place.later[:1]]
    if amount := next(iter([*filter(fits, nearest), *in_minutes, *filter(fits, neighbours)]), None):
        amount.marks.add(mark.meaning)
    elif mark.meaning != "increment" or len(amounts) == 1:
        raise source.error(mark.span, "needs a main time and a number of seconds a move", "15 min + 10 sec/move")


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
        raise source.error(place.mark.span, "has no time of its own", PERIODS)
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
        raise source.error(mark.span, "has no time that it could apply to", "90 min + 30 sec from move 1")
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
    raise source.error(amount.span, "could be the minutes of a later period, or the seconds of an increment", PERIODS)
