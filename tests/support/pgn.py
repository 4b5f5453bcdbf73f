"""Small games that end on time, and an outside reader's opinion of PGN."""

import subprocess

from tests.support.programs import required

# After 1. Qd7+ Black's only move takes the queen, so White cannot mate, whatever the material says.
BEFORE_THE_CHECK = "3k4/6K1/8/8/8/7Q/8/8 w - - 0 1"
# After 1. Ne5, Black can play 1...Rg8 and be mated by 2. Nf7.
BEFORE_THE_KNIGHT_MOVE = "r6k/8/7K/8/8/5N2/8/qr6 w - - 0 1"
# White can mate only once the pawn has promoted and gone to hem its king in.
FAR_FROM_MATE = "8/p7/8/3k4/8/8/8/K1B5 b - - 0 1"


def game(moves="1. e4 e5 2. Nf3", result="1-0", **tags):
    """Lost on time by Black, and rightly, unless told otherwise. A tag given as None is left out."""
    tags = {
        "Event": "Club night",
        "White": "Ann",
        "Black": "Bo",
        "Result": result,
        "Termination": "Time forfeit",
    } | tags
    header = "".join(f'[{name} "{value}"]\n' for name, value in tags.items() if value is not None)
    return f"{header}\n{moves} {result}\n\n"


def extracted(text):
    """The number of games that pgn-extract passes, and its complaints. Its status is 0 whatever it finds."""
    command = [required("pgn-extract"), "-s", "--quiet", "--nobadresults"]
    done = subprocess.run(command, input=text.encode(), capture_output=True, check=True, timeout=60)
    return sum(line.startswith(b"[Event ") for line in done.stdout.splitlines()), done.stderr.decode(errors="replace")


def wrongly_lost(moves="1. Qd7+", **tags):
    return game(moves, SetUp="1", FEN=BEFORE_THE_CHECK, **tags)


def wrongly_drawn(moves="1. Ne5", **tags):
    return game(moves, "1/2-1/2", SetUp="1", FEN=BEFORE_THE_KNIGHT_MOVE, **tags)
