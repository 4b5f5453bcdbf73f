"""The one policy on who may see a game or an arena: SQL filters, and checks that are built on them.

A viewer is a player's id, or None for somebody who is signed out. Organisers get no exception. Each condition is a
look-up by key from the row at hand, so a filter never changes which index a list is paged by.
"""

from collections.abc import Collection
from functools import lru_cache

from sqlalchemy import BindParameter, ColumnElement, Connection, and_, bindparam, exists, or_, select

from flagfall.store.memberships import GroupKind
from flagfall.store.players import Audience
from flagfall.store.tables import arenas, games, players
from flagfall.store.tables.groups import groups, members

# Aliases, so that a query which joins these tables itself can use the filters too.
_player, _arena, _group, _member = players.alias(), arenas.alias(), groups.alias(), members.alias()
_IS_CLASS = _group.c.kind == GroupKind.CLASS

Viewer = str | BindParameter[str]


@lru_cache(maxsize=64)
def visible_games(viewer: Viewer | None) -> ColumnElement[bool]:
    """A condition on `games`."""
    public = _both_chose(Audience.EVERYONE) & ~_in_class_tournament()
    if viewer is None:
        return public
    own = or_(games.c.white == viewer, games.c.black == viewer)
    classmates = _in_class_tournament(_belongs(viewer)) & _both_chose(Audience.EVERYONE, Audience.CLASS)
    return or_(own, public, _teaches_a_player(viewer), classmates)


def visible_arenas(viewer: Viewer | None) -> ColumnElement[bool]:
    """A condition on `arenas`. Only a class tournament is ever hidden."""
    outsider = () if viewer is None else (~_belongs(viewer),)
    return ~exists().where(_group.c.id == arenas.c.group_id, _IS_CLASS, *outsider).correlate(arenas)


def _both_chose(*audiences: Audience) -> ColumnElement[bool]:
    chose = _player.c.audience.in_(audiences)
    return and_(*(exists().where(_player.c.id == side, chose).correlate(games) for side in games.c["white", "black"]))


def _in_class_tournament(*conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    of_group = (_arena.c.id == games.c.arena_id) & (_group.c.id == _arena.c.group_id)
    return exists().where(of_group, _IS_CLASS, *conditions).correlate(games)


def _belongs(viewer: Viewer) -> ColumnElement[bool]:
    pupil = exists().where(_member.c.group_id == _group.c.id, _member.c.player_id == viewer).correlate(_group)
    return (_group.c.owner_id == viewer) | pupil


def _teaches_a_player(viewer: Viewer) -> ColumnElement[bool]:
    own_class = (_group.c.id == _member.c.group_id) & _IS_CLASS & (_group.c.owner_id == viewer)
    sides = games.c["white", "black"]
    # The first condition is worked out once for the whole query, and spares most viewers the others.
    teaches = exists().where(_group.c.owner_id == viewer).correlate(None)
    return teaches & or_(*(exists().where(_member.c.player_id == side, own_class).correlate(games) for side in sides))


# Made once, because building a filter costs far more than asking it.
_VIEWER: BindParameter[str] = bindparam("viewer")
_NOBODY = ""
"""Stands for a signed-out viewer. NULL would not do: a comparison with it stays unknown when it is negated."""
_SEEN = select(games.c.id).where(games.c.id.in_(bindparam("ids", expanding=True)), visible_games(_VIEWER))
_ARENA_SEEN = select(arenas.c.id).where(arenas.c.id == bindparam("arena"), visible_arenas(_VIEWER))
_HIDDEN = select(games.c.id).where(
    games.c.id.in_(bindparam("ids", expanding=True)),
    ~_both_chose(Audience.EVERYONE) & ~(_in_class_tournament() & _both_chose(Audience.EVERYONE, Audience.CLASS)),
)


def seen_among(connection: Connection, viewer: str | None, ids: Collection[str]) -> set[str]:
    """Those of these games that exist and that the viewer may see."""
    return set(connection.scalars(_SEEN, {"viewer": viewer or _NOBODY, "ids": list(ids)}))


def sees_arena(connection: Connection, viewer: str | None, arena: str) -> bool:
    return connection.scalar(_ARENA_SEEN, {"viewer": viewer or _NOBODY, "arena": arena}) is not None


def hidden_among(connection: Connection, ids: Collection[str]) -> set[str]:
    """Those of these games of an arena that are hidden from some of those who may see the arena."""
    return set(connection.scalars(_HIDDEN, {"ids": list(ids)}))
