"""What belongs to one account, for taking it away or erasing it."""

from sqlalchemy import Connection, delete, exists, or_, select, union_all, update

from flagfall.store import replaced_names
from flagfall.store.players import Role
from flagfall.store.tables import credentials, entrants, games, players, ratings
from flagfall.store.tables.groups import members

ANONYMOUS = "Former player"


def game_ids(connection: Connection, player: str) -> list[str]:
    """The oldest first."""
    sides = [select(games.c.number, games.c.id).where(side == player) for side in games.c["white", "black"]]
    return [row.id for row in connection.execute(union_all(*sides).order_by("number"))]


def has_taken_part(connection: Connection, player: str) -> bool:
    """In any game or arena."""
    places = (games.c.white, games.c.black, entrants.c.player_id)
    return bool(connection.scalar(select(or_(*(exists().where(place == player) for place in places)))))


def ratings_of(connection: Connection, player: str) -> dict[str, dict[str, float | None]]:
    """By the name of the list."""
    shown = ("value", "deviation", "volatility", "games", "rated_at")
    rows = connection.execute(select(ratings).where(ratings.c.player_id == player)).mappings()
    return {row["list"]: {name: row[name] for name in shown} for row in rows}


def erase(connection: Connection, player: str, now: int) -> None:
    """The row stays for the games that point to it, and so does its audience: what was hidden stays hidden."""
    connection.execute(delete(credentials).where(credentials.c.player_id == player))
    connection.execute(delete(members).where(members.c.player_id == player))
    replaced_names.forget(connection, player)
    # No name holds a colon, so nobody can look this key up, and the old one is free.
    nameless = {"name": ANONYMOUS, "name_key": f":{player}", "look_key": f":{player}"}
    powerless = {"password_hash": None, "role": Role.PLAYER, "suspended_at": None}
    connection.execute(update(players).where(players.c.id == player).values(**nameless, **powerless, deleted_at=now))
