"""Setting a forked server's time of day, while the computer's own stays as it is."""

import time
from pathlib import Path

FILE_NAME = "time-of-day-shift"


def shift(folder: Path, ms: int):
    """Call it once before a server starts in that folder. From then on, each call takes effect at once."""
    (folder / "new-shift").write_text(str(ms))
    (folder / "new-shift").replace(folder / FILE_NAME)


def follow_shifts():
    """Runs in the server's process."""
    file, true_ns = Path(FILE_NAME).absolute(), time.time_ns
    if file.exists():
        time.time_ns = lambda: true_ns() + int(file.read_text()) * 1_000_000
        time.time = lambda: time.time_ns() / 1e9
