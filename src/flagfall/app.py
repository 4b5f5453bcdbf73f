"""The only place that wires the features together."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from functools import partial

from fastapi import FastAPI
from sqlalchemy import Engine
from starlette.types import ASGIApp

from flagfall.club.arenas.hosting import register_arena_rooms
from flagfall.club.games.hosting import GameRooms
from flagfall.club.house.move_search import MoveSearch
from flagfall.club.house.seat import house_seats
from flagfall.club.puzzles.miner import mining_puzzles
from flagfall.club.services import Club
from flagfall.infra.bus.delivery import Bus
from flagfall.infra.db.file_watch import FileWatch
from flagfall.infra.db.store import Store
from flagfall.infra.db.transactions import is_sqlite, reading
from flagfall.infra.jobs.service import Jobs
from flagfall.infra.rooms.heartbeat import last_stored_beat
from flagfall.infra.rooms.host import ClusterNode, Host
from flagfall.infra.rooms.presence import Presence
from flagfall.infra.rooms.timekeeper import Timekeeper
from flagfall.web.accounts import admission_pages, sign_in_pages
from flagfall.web.accounts import api as account_api
from flagfall.web.api_docs import pages as api_doc_pages
from flagfall.web.app import routed, serving
from flagfall.web.archive import api as archive_api
from flagfall.web.archive import pages as archive_pages
from flagfall.web.arenas import api as arena_api
from flagfall.web.arenas import pages as arena_pages
from flagfall.web.arenas import standings_pages, weekly_pages
from flagfall.web.arenas.feed import ArenaFeeds
from flagfall.web.arenas.live_parts import Sources
from flagfall.web.calculator import api as calculator_api
from flagfall.web.calculator import pages as calculator_pages
from flagfall.web.clock import pages as clock_pages
from flagfall.web.flag_fall import pages as flag_fall
from flagfall.web.games import api as game_api
from flagfall.web.groups import pages as group_pages
from flagfall.web.home import event_stream, organiser_pages
from flagfall.web.home import pages as home_pages
from flagfall.web.home import socket as page_socket
from flagfall.web.house import pages as house_pages
from flagfall.web.invitations import api as invitation_api
from flagfall.web.invitations import pages as invitation_pages
from flagfall.web.moderation import pages as moderation_pages
from flagfall.web.moderation import report_pages
from flagfall.web.privacy import api as own_preferences
from flagfall.web.privacy import pages as account_page
from flagfall.web.profiles import api as profile_api
from flagfall.web.profiles import pages as profile_pages
from flagfall.web.puzzles import pages as puzzle_pages
from flagfall.web.server.edge.options import Edge
from flagfall.web.server.guard import Guard
from flagfall.web.server.network import Network
from flagfall.web.server.site import Site
from flagfall.web.server.warm_up import warm_up
from flagfall.web.settings import connection_pages
from flagfall.web.settings import pages as settings_pages
from flagfall.web.watch import pages as watch_pages
from flagfall.web.watch.feed import WatchFeed


@asynccontextmanager
async def running_club(
    engine: Engine,
    time: Timekeeper | None = None,
    house: Callable[[Jobs], MoveSearch] = MoveSearch.using,
    ownership: ClusterNode | None = None,
) -> AsyncIterator[Club]:
    """Runs the club that is stored in `engine`, carrying on whatever was under way."""
    jobs = Jobs()
    file = FileWatch(engine) if is_sqlite(engine) else None
    store, bus, time = Store(engine), Bus(), time or Timekeeper()
    if file:
        store.guard(file.fence, lambda: None)
    with reading(engine) as connection:
        time.carry_on(*last_stored_beat(connection))
    presence = Presence(bus, time.now)
    host, move_search = Host(store, bus, time, ownership, file), house(jobs)
    game_rooms = GameRooms(host, jobs)
    game_rooms.computer_seats.add(partial(house_seats, bus, time, move_search))
    register_arena_rooms(host, game_rooms.begin)
    beating = None
    try:
        async with ownership.serving(host, presence) if ownership else nullcontext():
            await host.recover()
            beating = asyncio.create_task(host.heartbeat.keep_beating(), name="heartbeat")
            club = Club(store, bus, time, host.heartbeat.health, jobs)
            async with club.at_work(), mining_puzzles(store, bus, jobs):
                yield club
            await host.heartbeat.beat()
    finally:
        if beating:
            beating.cancel()
        game_rooms.close()
        host.drop_rooms()
        move_search.close()
        await jobs.aclose()
        await store.close()
        if file:
            file.close()


FOR_PROGRAMS = (
    page_socket,
    account_api,
    event_stream,
    game_api,
    invitation_api,
    archive_api,
    own_preferences,
    calculator_api,
    arena_api,
    profile_api,
)
PAGES = (
    account_page,
    api_doc_pages,
    invitation_pages,
    watch_pages,
    archive_pages,
    profile_pages,
    group_pages,
    admission_pages,
    report_pages,
    standings_pages,
    weekly_pages,
    puzzle_pages,
    home_pages,
    sign_in_pages,
    arena_pages,
    house_pages,
    organiser_pages,
    moderation_pages,
    connection_pages,
    settings_pages,
    calculator_pages,
    clock_pages,
    flag_fall,
)
UPLOADS = (flag_fall.UPLOAD, *group_pages.UPLOADS, puzzle_pages.UPLOAD)


def with_routes() -> FastAPI:
    """Returns an application with every route but the game's socket, and no services yet."""
    return routed([module.router for module in FOR_PROGRAMS], [module.router for module in PAGES])


def site_for(club: Club, network: Network) -> Site:
    return Site(club.time.of_day, club.jobs, club.bus, club.health, club.sign_in, club.tokens, club.settings, network)


def arena_sources(club: Club) -> Sources:
    return Sources(
        club.bus, club.time.of_day, club.people, club.settings, club.groups, club.privacy, club.games, club.arenas
    )


def create_app(club: Club, site: Site, edge: Edge) -> ASGIApp:
    feeds = ArenaFeeds(arena_sources(club)), WatchFeed(club.bus, club.privacy, club.games, club.watch)
    warm_up(club.jobs, calculator_pages.guide_text, settings_pages.zone_names)
    return Guard(serving(with_routes(), site, [*vars(club).values(), *feeds]), edge, site, UPLOADS)
