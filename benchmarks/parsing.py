"""How the time to read a control grows with its length: 500 characters against 100 of the same awkward text."""

import timeit
from contextlib import suppress

from flagfall import TimeControl, TimeControlError

AWKWARD = ("9", "1+", "1/", "40/90,", "'", "(", "a", "zq ", "from ", "from move ", "5 min na 4 ", "inc ", "1:", "1,5")


def seconds(piece: str, length: int) -> float:
    text = ("5 min " + piece * length)[:length]

    def read() -> None:
        with suppress(TimeControlError):
            TimeControl.parse(text)

    return min(timeit.repeat(read, number=5, repeat=9)) / 5


if __name__ == "__main__":
    times = {piece: (seconds(piece, 100), seconds(piece, 500)) for piece in AWKWARD}
    for piece, (short, long) in times.items():
        print(f"{piece!r:14}{long * 1000:6.2f} ms  ratio {long / short:.1f}")
    print("A ratio of about 5 is linear.")
