"""Storing a result together with its rating changes."""

from dataclasses import replace
from typing import NamedTuple

import chess
import msgspec
from sqlalchemy import Connection

from flagfall.club.accounts import queries as account_queries
from flagfall.club.games import correspondence_queries
from flagfall.club.games import queries as game_queries
from flagfall.club.settings.service import stored_preferences
from flagfall.infra.hooks import Hook
from flagfall.rules.game.ending import Ending, RatingChange
from flagfall.rules.game.rules import Game
from flagfall.rules.game.terms import Terms
from flagfall.rules.house.roster import BY_ID
from flagfall.rules.rating.counting import Unrated, house_exception, start_of_day
from flagfall.rules.rating.glicko import Rating, after_game

GameFinished = Hook[[Connection, Game, Ending], None]
"""Called once for each game, in the transaction that has just stored its result."""


class Settled(NamedTuple):
    game: Game
    """If it was rated, its terms hold the ratings that `change` was added to."""
    change: RatingChange
    ratings: dict[str, int]
    """The new ones, by player."""
    has_pupils_rating: bool = False


def settle(connection: Connection, game: Game, ending: Ending, on_finished: GameFinished) -> Settled:
    """Stores the result and the new ratings, then runs the hook in the same transaction."""
    unrated = _why_unrated(connection, game, ending)
    settled = Settled(game, RatingChange(unrated=unrated), {}) if unrated else _rate(connection, game, ending)
    game_queries.save(connection, settled.game, settled.change)
    on_finished(connection, settled.game, ending)
    return settled


def ratings_for(connection: Connection, terms: Terms) -> tuple[Rating, Rating]:
    """Returns White's and Black's ratings on the list that this game counts for."""
    return _ratings(connection, terms, account_queries.by_ids(connection, terms.players))


def _ratings(connection: Connection, terms: Terms, both: dict[str, account_queries.Player]) -> tuple[Rating, Rating]:
    if terms.is_correspondence:
        ratings = correspondence_queries.ratings_of(connection, terms.players)
        return ratings[terms.white], ratings[terms.black]
    return both[terms.white].rating, both[terms.black].rating


def _rate(connection: Connection, game: Game, ending: Ending) -> Settled:
    """Stores both new ratings.

    It reads the old ones afresh, since either side may have finished another game meanwhile.
    """
    terms = game.terms
    both = account_queries.by_ids(connection, terms.players)
    white, black = _ratings(connection, terms, both)
    new_white = after_game(white, black, ending.score(chess.WHITE), ending.at)
    new_black = after_game(black, white, ending.score(chess.BLACK), ending.at)
    set_ratings = correspondence_queries.set_ratings if terms.is_correspondence else account_queries.set_ratings
    set_ratings(connection, {terms.white: new_white, terms.black: new_black})
    change = RatingChange(new_white.shown - white.shown, new_black.shown - black.shown)
    game = msgspec.structs.replace(game, terms=replace(terms, white_rating=white.shown, black_rating=black.shown))
    ratings = {terms.white: new_white.shown, terms.black: new_black.shown}
    return Settled(game, change, ratings, any(player.is_pupil for player in both.values()))


def _why_unrated(connection: Connection, game: Game, ending: Ending) -> Unrated | None:
    terms = game.terms
    if not terms.rated:
        return Unrated.CASUAL
    if not ending.counts_after(len(game.moves)):
        return Unrated.NOT_PLAYED_OUT
    people = [colour for colour in chess.COLORS if terms.player(colour) not in BY_ID]
    if len(people) != 1:
        return None if people else Unrated.HOUSE_ONLY
    person, house = terms.player(people[0]), terms.player(not people[0])
    last_wins = (game_queries.last_win(connection, person, over) for over in (list(BY_ID), [house]))
    today = start_of_day(ending.at, stored_preferences(connection).zone)
    return house_exception(
        won=ending.winner == people[0],
        moves=list(game.moves),
        last_wins=(moves for moves in last_wins if moves is not None),
        rated_today=game_queries.count_rated(connection, person, house, today),
    )
