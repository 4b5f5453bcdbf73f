"""Arenas as a kind of room."""

from collections.abc import Callable
from functools import partial

from prometheus_client import Gauge

from flagfall.club.arenas import queries as arena_queries
from flagfall.club.arenas.messages import ArenaCommand
from flagfall.club.arenas.room import ArenaRoom
from flagfall.club.arenas.room_storage import ArenaStorage
from flagfall.infra.rooms.host import Host
from flagfall.rules.game.terms import Terms

OPEN_ARENAS = Gauge("flagfall_arenas", "Arenas that this process holds, running or planned.")


def register_arena_rooms(host: Host, storage: ArenaStorage, begin_game: Callable[[Terms], None]) -> None:
    rooms = host.register(
        ArenaCommand.service, partial(ArenaRoom, storage=storage, begin_game=begin_game), arena_queries.unfinished
    )
    OPEN_ARENAS.set_function(lambda: len(rooms.open))
