"""Who the house players are, and where each stands on the ladder."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

EASY_FROM = 700
MEDIUM_FROM = 1050
HARD_FROM = 1400


@dataclass(frozen=True, slots=True)
class Character:
    """One house player. Games and ratings are stored under its id, so an id never changes."""

    id: str
    name: str
    strength: int

    @property
    def level(self) -> str:
        if self.strength >= HARD_FROM:
            return "Hard"
        if self.strength >= MEDIUM_FROM:
            return "Medium"
        if self.strength >= EASY_FROM:
            return "Easy"
        return "Beginner"


LADDER: tuple[Character, ...] = (
    Character("house-snail", "Sleepy Snail", 400),
    Character("house-duckling", "Dizzy Duckling", 450),
    Character("house-tadpole", "Tiny Tadpole", 500),
    Character("house-mole", "Muddled Mole", 550),
    Character("house-lamb", "Lively Lamb", 600),
    Character("house-hamster", "Hasty Hamster", 650),
    Character("house-frog", "Friendly Frog", 700),
    Character("house-puffin", "Plucky Puffin", 750),
    Character("house-hedgehog", "Humble Hedgehog", 800),
    Character("house-squirrel", "Speedy Squirrel", 850),
    Character("house-gecko", "Giggly Gecko", 900),
    Character("house-koala", "Kindly Koala", 950),
    Character("house-beaver", "Bustling Beaver", 1000),
    Character("house-meerkat", "Merry Meerkat", 1050),
    Character("house-tortoise", "Tidy Tortoise", 1100),
    Character("house-walrus", "Witty Walrus", 1150),
    Character("house-badger", "Bold Badger", 1200),
    Character("house-heron", "Hopeful Heron", 1250),
    Character("house-dolphin", "Daring Dolphin", 1300),
    Character("house-camel", "Careful Camel", 1350),
    Character("house-fox", "Fearless Fox", 1400),
    Character("house-raven", "Riddling Raven", 1450),
    Character("house-wolf", "Watchful Wolf", 1500),
    Character("house-panther", "Patient Panther", 1550),
    Character("house-elephant", "Earnest Elephant", 1600),
    Character("house-tiger", "Thoughtful Tiger", 1650),
    Character("house-owl", "Wise Old Owl", 1700),
)

BY_ID: Mapping[str, Character] = MappingProxyType({character.id: character for character in LADDER})
