"""A solver's trainer rating, and the difficulty that suits it."""

from random import Random

from flagfall.rules.rating.glicko import Rating, after_game

FIRST_DEVIATION = 150.0
PUZZLE_DEVIATION = 80.0
EASIER_BY = (50, 250)
"""So that about two answers in three are right: a child who fails half the time soon stops."""


def first_level(playing_rating: float) -> Rating:
    return Rating(playing_rating, FIRST_DEVIATION)


def level_after(level: Rating, puzzle_rating: int, solved: bool, now: int) -> Rating:
    return after_game(level, Rating(puzzle_rating, PUZZLE_DEVIATION), float(solved), now)


def wanted_rating(level: Rating, random: Random) -> int:
    return level.shown - random.randint(*EASIER_BY)
