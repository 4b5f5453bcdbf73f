"""The hook by which a higher feature seats computers at a game."""

from typing import Protocol

from flagfall.infra.hooks import Hook
from flagfall.rules.game.terms import Terms


class ComputerSeat(Protocol):
    """A computer that plays one side. It sends its commands over the bus, as a person does."""

    async def play(self) -> None:
        """Plays until the game is over."""

    def hurry(self) -> None:
        """Makes it move at once from now on."""


ComputerSeats = Hook[[Terms], list[ComputerSeat]]
"""Asked for the computers that play in a game, whenever a game in play is opened."""
