"""Ids of games, tournaments and groups."""

import string
from random import Random


def new_id(rng: Random) -> str:
    """Returns eight letters and digits, as in Lichess's ids."""
    return "".join(rng.choices(string.ascii_letters + string.digits, k=8))
