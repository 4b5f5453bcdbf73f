"""The one policy on who may see a game or an arena: SQL filters, and checks that are built on them.

A viewer is a player's id, or None for somebody who is signed out. Organisers get no exception. Each condition is a
look-up by key from the row at hand, so a filter never changes which index a list is paged by.
"""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, and_, exists, or_, select

from flagfall.store.memberships import GroupKind
from flagfall.store.players import Audience
from flagfall.store.tables import arenas, games, players
from flagfall.store.tables.groups import groups, members

# Aliases, so that a query which joins these tables itself can use the filters too.
_player, _arena, _group, _member = players.alias(), arenas.alias(), groups.alias(), members.alias()
_IS_CLASS = _group.c.kind == GroupKind.CLASS


def visible_games(viewer: str | None) -> ColumnElement[bool]:
    """A condition on `games`."""
    public = _both_chose(Audience.EVERYONE) & ~_in_class_tournament()
    if viewer is None:
        return public
    own = or_(games.c.white == viewer, games.c.black == viewer)
    classmates = _in_class_tournament(_belongs(viewer)) & _both_chose(Audience.EVERYONE, Audience.CLASS)
    return or_(own, public, _teaches_a_player(viewer), classmates)


def visible_arenas(viewer: str | None) -> ColumnElement[bool]:
    """A condition on `arenas`. Only a class tournament is ever hidden."""
    outsider = () if viewer is None else (~_belongs(viewer),)
    return ~exists().where(_group.c.id == arenas.c.group_id, _IS_CLASS, *outsider).correlate(arenas)


def seen_among(connection: Connection, viewer: str | None, ids: Collection[str]) -> set[str]:
    """Those of these games that exist and that the viewer may see."""
    return set(connection.scalars(select(games.c.id).where(games.c.id.in_(ids), visible_games(viewer))))


def sees_arena(connection: Connection, viewer: str | None, arena: str) -> bool:
    return connection.scalar(select(arenas.c.id).where(arenas.c.id == arena, visible_arenas(viewer))) is not None


def hidden_in(connection: Connection, arena: str) -> set[str]:
    """The games of an arena that are hidden from some of those who may see the arena."""
    shown = _both_chose(Audience.EVERYONE) | (_in_class_tournament() & _both_chose(Audience.EVERYONE, Audience.CLASS))
    return set(connection.scalars(select(games.c.id).where(games.c.arena_id == arena, ~shown)))


def _both_chose(*audiences: Audience) -> ColumnElement[bool]:
    chose = _player.c.audience.in_(audiences)
    return and_(*(exists().where(_player.c.id == side, chose).correlate(games) for side in games.c["white", "black"]))


def _in_class_tournament(*conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    of_group = (_arena.c.id == games.c.arena_id) & (_group.c.id == _arena.c.group_id)
    return exists().where(of_group, _IS_CLASS, *conditions).correlate(games)


def _belongs(viewer: str) -> ColumnElement[bool]:
    pupil = exists().where(_member.c.group_id == _group.c.id, _member.c.player_id == viewer).correlate(_group)
    return (_group.c.owner_id == viewer) | pupil


def _teaches_a_player(viewer: str) -> ColumnElement[bool]:
    own_class = (_group.c.id == _member.c.group_id) & _IS_CLASS & (_group.c.owner_id == viewer)
    sides = games.c["white", "black"]
    # The first condition is worked out once for the whole query, and spares most viewers the others.
    teaches = exists().where(_group.c.owner_id == viewer).correlate(None)
    return teaches & or_(*(exists().where(_member.c.player_id == side, own_class).correlate(games) for side in sides))
