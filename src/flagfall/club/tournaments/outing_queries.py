"""Pupils' play outside their class: the events in which a teacher has entered them, and stray games."""

from sqlalchemy import Connection, delete, insert, select

from flagfall.club.accounts import queries as account_queries
from flagfall.club.privacy import policy
from flagfall.infra.db import tables
from flagfall.infra.db.tables import entrants, games
from flagfall.infra.db.tables.groups import members, outings


def add(connection: Connection, tournament: str, pupil: str) -> None:
    if not is_entered(connection, tournament, pupil):
        connection.execute(insert(outings), {"tournament_id": tournament, "player_id": pupil})


def remove(connection: Connection, tournament: str, pupil: str) -> None:
    connection.execute(delete(outings).where(outings.c.tournament_id == tournament, outings.c.player_id == pupil))


def is_entered(connection: Connection, tournament: str, pupil: str) -> bool:
    query = select(outings).where(outings.c.tournament_id == tournament, outings.c.player_id == pupil)
    return connection.execute(query).first() is not None


def entered_from(connection: Connection, tournament: str, group: str) -> set[str]:
    """The pupils of one class who are entered in this tournament."""
    query = select(outings.c.player_id).join(members, members.c.player_id == outings.c.player_id)
    return set(connection.scalars(query.where(outings.c.tournament_id == tournament, members.c.group_id == group)))


def entrant_and_pupils(connection: Connection, tournament: str, player: str) -> list[str]:
    """Returns the ids of a tournament's entrants who are pupils, and this player's if they have entered."""
    query = select(entrants.c.player_id).join(tables.players).where(entrants.c.tournament_id == tournament)
    return list(connection.scalars(query.where(tables.players.c.pupil | (entrants.c.player_id == player))))


def stray_games(connection: Connection) -> list[str]:
    """The unfinished games outside any tournament in which a pupil plays somebody who is not known to them."""
    pupils = select(tables.players.c.id).where(tables.players.c.pupil)
    query = select(games.c.id, games.c.white, games.c.black).where(
        games.c.ended_at.is_(None), games.c.tournament_id.is_(None)
    )
    rows = connection.execute(query.where(games.c.white.in_(pupils) | games.c.black.in_(pupils))).all()
    people = account_queries.by_ids(connection, {side for row in rows for side in (row.white, row.black)})
    return [row.id for row in rows if not policy.know_each_other(connection, people[row.white], people[row.black])]
