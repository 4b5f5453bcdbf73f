"""Arenas and their entrants."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, bindparam, func, insert, select, update

from flagfall.club.accounts import queries as account_queries
from flagfall.club.games.queries import berserkers_of, ending_of
from flagfall.club.privacy import policy
from flagfall.infra.db.tables import arenas, entrants, games
from flagfall.rules.arena.entrant import Entrant
from flagfall.rules.arena.ledger import Ledger
from flagfall.rules.arena.plan import Plan, Waits
from flagfall.rules.arena.result import Pairing, Result
from flagfall.rules.arena.state import Arena, scored
from flagfall.rules.arena.timeline import Timeline
from flagfall.rules.timing.control import TimeControl
from flagfall.rules.verdict.timeout import Rules

_UPDATE_ENTRANT = update(entrants).where(
    entrants.c.arena_id == bindparam("arena"), entrants.c.player_id == bindparam("player")
)


@dataclass(frozen=True, slots=True)
class Finished:
    plan: Plan
    finished_at: int
    players: int


def add(connection: Connection, arena: Arena) -> None:
    plan = msgspec.to_builtins(arena.plan)
    connection.execute(insert(arenas), {"group_id": plan.pop("group"), **plan, **_progress(arena)})


def save(connection: Connection, before: Arena, after: Arena) -> None:
    """Stores what differs between two states of one arena."""
    arena = after.plan.id
    if _progress(before) != _progress(after):
        connection.execute(update(arenas).where(arenas.c.id == arena), _progress(after))
    changed = after.entrants.changed_since(before.entrants)
    if new := [{"arena_id": arena, "player_id": e.id, **_place(e)} for e in changed if e.id not in before.entrants]:
        connection.execute(insert(entrants), new)
    if moved := [e for e in changed if e.id in before.entrants and _place(e) != _place(before.entrants[e.id])]:
        connection.execute(_UPDATE_ENTRANT, [{"arena": arena, "player": e.id, **_place(e)} for e in moved])


def unfinished(connection: Connection) -> list[str]:
    """The soonest first."""
    return list(connection.scalars(select(arenas.c.id).where(arenas.c.finished_at.is_(None)).order_by(arenas.c.origin)))


def unfinished_for(connection: Connection, viewer: str | None) -> list[str]:
    """Those that the viewer may see, the soonest first."""
    query = select(arenas.c.id).where(arenas.c.finished_at.is_(None), policy.visible_arenas(viewer))
    return list(connection.scalars(query.order_by(arenas.c.origin)))


def unfinished_of(connection: Connection, group: str) -> list[str]:
    query = select(arenas.c.id).where(arenas.c.finished_at.is_(None), arenas.c.group_id == group)
    return list(connection.scalars(query.order_by(arenas.c.origin)))


def unfinished_drop_ins(connection: Connection) -> list[str]:
    return list(connection.scalars(select(arenas.c.id).where(arenas.c.finished_at.is_(None), arenas.c.drop_in)))


def last_finished(connection: Connection, viewer: str | None, limit: int, group: str | None = None) -> list[Finished]:
    """The latest first. An arena that was cancelled before its start is not among them."""
    placed = select(func.count()).where(entrants.c.arena_id == arenas.c.id, ~entrants.c.removed).scalar_subquery()
    query = select(arenas, placed.label("players")).where(
        arenas.c.finished_at.is_not(None), arenas.c.closes_at >= 0, policy.visible_arenas(viewer)
    )
    if group:
        query = query.where(arenas.c.group_id == group)
    rows = connection.execute(query.order_by(arenas.c.finished_at.desc()).limit(limit))
    return [Finished(_plan(row), row.finished_at, row.players) for row in rows]


def plan_of(connection: Connection, arena: str) -> Plan | None:
    row = connection.execute(select(arenas).where(arenas.c.id == arena)).first()
    return _plan(row) if row else None


def load(connection: Connection, arena: str) -> tuple[Arena, Sequence[Result]] | None:
    """The arena with its sheets computed from its games, and any results that were stored but never reached it."""
    row = connection.execute(select(arenas).where(arenas.c.id == arena)).first()
    if row is None:
        return None
    field = _entrants(connection, arena)
    under_way, unheard = {}, []
    columns = games.c["id", "white", "black", "plies", "reason", "white_won", "ended_at", "explanation"]
    query = select(*columns, games.c.white_berserk, games.c.black_berserk).where(games.c.arena_id == arena)
    for game in connection.execute(query.order_by(games.c.number)):
        pairing, ending = Pairing(game.id, game.white, game.black), ending_of(game)
        result = Result(pairing, ending, game.plies, berserkers_of(game)) if ending else None
        if result is None or field[game.white].game == game.id:
            under_way[game.id] = pairing
            unheard += [result] if result else []
        else:
            field[game.white], field[game.black] = scored(field, result)
    timeline = Timeline(row.origin, row.resumed_at, row.frozen_at)
    loaded = Arena(_plan(row), timeline, row.closes_at, Ledger(field), Ledger(under_way), row.voiding, row.finished_at)
    return loaded, unheard


def opponents_ratings(connection: Connection, arena: str) -> dict[tuple[str, str], int]:
    """By game and player, the rating that the opponent had when the game began."""
    query = select(*games.c["id", "white", "black", "white_rating", "black_rating"]).where(games.c.arena_id == arena)
    found = {}
    for game in connection.execute(query):
        found[game.id, game.white], found[game.id, game.black] = game.black_rating, game.white_rating
    return found


def _entrants(connection: Connection, arena: str) -> dict[str, Entrant]:
    rows = connection.execute(select(entrants).where(entrants.c.arena_id == arena).order_by(entrants.c.number)).all()
    people = account_queries.by_ids(connection, [row.player_id for row in rows])
    return {
        row.player_id: Entrant(
            id=row.player_id,
            number=row.number,
            rating=people[row.player_id].rating.shown,
            waiting_since=row.waiting_since,
            present_until=row.present_until,
            paused=row.paused,
            removed=row.removed,
            eager=row.eager,
            game=row.game_id,
        )
        for row in rows
    }


def _plan(row: Row[*tuple[Any, ...]]) -> Plan:
    return Plan(
        id=row.id,
        name=row.name,
        control=msgspec.convert(row.control, TimeControl),
        length_ms=row.length_ms,
        starts_at=row.starts_at,
        created_by=row.created_by,
        created_at=row.created_at,
        rated=row.rated,
        house=row.house,
        drop_in=row.drop_in,
        waits=msgspec.convert(row.waits, Waits),
        timeout_rules=Rules(row.timeout_rules),
        group=row.group_id,
        berserk=row.berserk,
        bots=row.bots,
    )


def _progress(arena: Arena) -> dict[str, Any]:
    ending = {"closes_at": arena.closes_at, "voiding": arena.voiding, "finished_at": arena.finished_at}
    return {**asdict(arena.timeline), **ending}


def _place(entrant: Entrant) -> dict[str, Any]:
    return {
        "number": entrant.number,
        "waiting_since": entrant.waiting_since,
        "present_until": entrant.present_until,
        "paused": entrant.paused,
        "removed": entrant.removed,
        "eager": entrant.eager,
        "game_id": entrant.game,
    }
