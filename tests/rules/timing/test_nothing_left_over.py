"""A reading without a warning accounts for every number and every meaningful word of the text."""

from itertools import accumulate
from random import Random

from flagfall import TimeControl, TimeControlError

# No number stands twice in a text, or is made of two others, so each can be traced into the reading.
TEXTS = [
    "25 minutes with 7 seconds increment",
    "25 min delay 7 sec",
    "35 seconds increment 7 seconds",
    "increment 7 seconds , 25 minutes",
    "95 minutes for 36 moves then 25 minutes for the rest plus 7 seconds per move",
    "36 moves in 95 minutes , 22 moves in 50 minutes , then 25 minutes with 7 seconds delay",
    "95 min + 7 sec increment from move 1",
    "95 min + 7 sec increment from move 37",
    "95 min + 7 sec , 25 min after move 36",
    "white 25 min + 7 sec , black 18 min + 7 sec",
]
INSERTS = ["13", "13 sec", "13 min", "13 moves", "from move 14", "delay", "increment", "hourglass", "bananas", "not"]


def mutated(rng):
    words = rng.choice(TEXTS).split()
    for change in rng.sample(["insert", "drop", "swap"], rng.randint(1, 2)):
        at = rng.randrange(len(words) - 1)
        if change == "insert":
            words.insert(at + rng.randint(0, 1), rng.choice(INSERTS))
        elif change == "drop":
            del words[at + rng.randint(0, 1)]
        else:
            words[at : at + 2] = words[at + 1], words[at]
    return " ".join(words)


def left_over(text, control):
    periods = [*control.periods, *control.black_periods]
    times = [ms for each in periods for ms in (each.base_ms, each.increment_ms, each.delay_ms)]
    ends = [end for side in control.sides for end in accumulate(each.moves or 0 for each in side.periods)]
    numbers = {1, *ends, *(end + 1 for end in ends), *(each.moves for each in periods)}
    numbers |= {part for ms in times for part in (ms / 1000, ms / 60_000, *divmod(ms / 1000, 60))}
    shown = {
        "delay": any(each.delay_ms for each in periods),
        "increment": any(each.increment_ms for each in periods),
        "hourglass": control.kind == "hourglass",
        "white": control.kind == "odds",
        "black": control.kind == "odds",
        "bananas": False,
        "not": False,
    }
    return [word for word in text.split() if not (int(word) in numbers if word.isdigit() else shown.get(word, True))]


def test_words_inserted_dropped_or_swapped_are_read_or_named():
    rng, unwarned, faults = Random(15), 0, {}
    for text in {mutated(rng) for _ in range(2500)}:
        try:
            control = TimeControl.parse(text)
        except TimeControlError:
            continue
        if not control.warnings:
            unwarned += 1
            if words := left_over(text, control):
                faults[text] = words
    assert faults == {}
    assert unwarned > 150
