"""Filling a club with years of finished games, quickly. They have results, and no moves."""

from dataclasses import dataclass
from random import Random

import msgspec
from sqlalchemy import Engine, insert

from flagfall.cli.folder import changing
from flagfall.club.accounts import queries as account_queries
from flagfall.club.accounts.enrolment import FOUNDER
from flagfall.club.accounts.queries import Audience, Player
from flagfall.club.arenas import queries as arena_queries
from flagfall.club.puzzles import miner_queries
from flagfall.club.tournaments import queries as tournament_queries
from flagfall.infra.db import settings, tables
from flagfall.rules.arena.plan import Plan
from flagfall.rules.arena.state import Arena
from flagfall.rules.house.roster import LADDER
from flagfall.rules.rating.glicko import Rating
from flagfall.rules.timing.control import TimeControl
from flagfall.rules.timing.units import HOUR, MINUTE

START = 1_700_000_000_000
GAMES_AN_ARENA = 100
SPEEDS = {"blitz": TimeControl.of(3, 2), "rapid": TimeControl.of(10, 5)}


@dataclass(frozen=True)
class History:
    games: int
    people: list[str]
    arenas: list[str]

    def ended_at(self, number: int) -> int:
        """Two games share each instant, so that paging has ties to get right."""
        return START + number // 2 * 20 * MINUTE


def fill(engine: Engine, games: int, *, people: int = 300, hidden: float = 0.0) -> History:
    """The first `hidden` share of the people hide their games. One game in five is against a house player."""
    rng = Random(7)
    ids = [f"person-{n}" for n in range(people)]
    history = History(games, ids, [f"arena-{n}" for n in range(-(-games // GAMES_AN_ARENA))])
    controls = {speed: msgspec.to_builtins(control) for speed, control in SPEEDS.items()}
    with changing(engine) as connection:
        for n, id in enumerate(ids):
            audience = Audience.NOBODY if n < hidden * people else Audience.EVERYONE
            player = Player(id, f"Member {n}", Rating(rng.uniform(600, 1800), 80), START, audience=audience)
            account_queries.add(connection, player, f"member {n}")
        for n, id in enumerate(history.arenas):
            at = history.ended_at(n * GAMES_AN_ARENA)
            plan = Plan(
                id=id,
                name=f"Night {n}",
                control=SPEEDS["blitz"],
                length_ms=HOUR,
                starts_at=at,
                created_by=FOUNDER,
                created_at=at,
            )
            arena_queries.add(connection, Arena.new(plan))
            tournament_queries.finish(connection, id, at + HOUR, [], cancelled=False)
        connection.execute(insert(tables.games), [_game(history, n, rng, controls) for n in range(games)])
        # The club has long since done its background work on these games.
        settings.put(connection, miner_queries.CURSOR, games)
    return history


def _game(history: History, number: int, rng: Random, controls: dict[str, object]) -> dict[str, object]:
    sides, speed = rng.sample(history.people, 2), "rapid" if rng.random() < 0.3 else "blitz"
    if rng.random() < 0.2:
        sides[rng.randrange(2)] = "house-owl" if rng.random() < 0.5 else rng.choice(LADDER).id
    white_won = rng.choices([True, False, None], [45, 40, 15])[0]
    unrated = "casual" if white_won is not None and rng.random() < 0.1 else None
    points = 0 if unrated or white_won is None else 8 if white_won else -8
    return {
        "id": f"{rng.getrandbits(48):012x}",
        "tournament_id": history.arenas[number // GAMES_AN_ARENA] if speed == "blitz" else None,
        "white": sides[0],
        "black": sides[1],
        "white_rating": 1200,
        "black_rating": 1200,
        "control": controls[speed],
        "speed": speed,
        "first_move_ms": 30_000,
        "rated": not unrated,
        "created_at": history.ended_at(number) - 5 * MINUTE,
        "ended_at": history.ended_at(number),
        "plies": 0,
        "turn_spent_ms": 0,
        "frozen": False,
        "reason": "agreement" if white_won is None else "resignation",
        "white_won": white_won,
        "white_change": points,
        "black_change": -points,
        "unrated": unrated,
    }
