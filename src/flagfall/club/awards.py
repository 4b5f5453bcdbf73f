"""Giving cups and badges, each inside the transaction of its cause."""

from sqlalchemy import Connection

from flagfall.arena.state import Arena
from flagfall.game.ending import Ending, RatingChange
from flagfall.game.rules import Game


def after_game(connection: Connection, game: Game, ending: Ending, change: RatingChange) -> None:
    """Call once the result and the new ratings are stored."""


def after_arena(connection: Connection, before: Arena, after: Arena) -> None:
    """Call with every change of an arena that is stored."""
