"""The socket that every page holds: it makes its player present, calls them to games, and carries an arena's parts."""

from contextlib import AsyncExitStack

from fastapi import APIRouter, WebSocket

from flagfall.bus.delivery import Event
from flagfall.bus.players import GameEnded, GameStarted, player_topic
from flagfall.club.people import Player
from flagfall.club.services import Club
from flagfall.refusal import Refused
from flagfall.web.arena_scene import Layout, Screen
from flagfall.web.site import site_of, viewer_of
from flagfall.web.sockets.arena_feed import ArenaFeeds
from flagfall.web.sockets.channel import Channel

router = APIRouter()


@router.websocket("/socket/page")
async def page_socket(socket: WebSocket, arena: str = "", layout: Layout = Layout.ARENA, page: int = 1) -> None:
    club = site_of(socket).club
    # A projector shows the room's standings, whoever is signed in on the laptop behind it.
    viewer = None if layout is Layout.PROJECTOR else await viewer_of(socket)
    if not await _may_watch(club, viewer, arena, layout):
        await socket.close()
        return
    await socket.accept()
    channel = Channel(socket)
    async with AsyncExitStack() as stack:
        stack.enter_context(channel.sending(viewer))
        if viewer:
            await stack.enter_async_context(club.people.present(viewer))
            await _call_to_games(club, viewer, channel, stack)
        if arena:
            feeds: ArenaFeeds = socket.app.state.feeds
            stack.enter_context(feeds.watching(arena, Screen(layout, page), viewer, channel.send))
        async for _ in channel.messages():
            channel.send({"type": "Refused", "message": "This socket only sends."})


async def _may_watch(club: Club, viewer: Player | None, arena: str, layout: Layout) -> bool:
    try:
        if arena:
            await club.arenas.plan(arena)
    except Refused:
        return False
    return layout is not Layout.DESK or (viewer is not None and viewer.is_organiser)


async def _call_to_games(club: Club, player: Player, channel: Channel, stack: AsyncExitStack) -> None:
    """A new game takes the page to it. One that the player has already moved in is only pointed to."""

    def on_event(event: Event) -> None:
        if isinstance(event, GameStarted):
            channel.send({"type": "Go", "url": f"/game/{event.terms.id}"})
        elif isinstance(event, GameEnded):
            channel.send({"type": "Playing", "url": None})

    stack.enter_context(club.bus.listening(player_topic(player.id), on_event))
    game = await club.games.current(player)
    if game is None or not game.in_play:
        channel.send({"type": "Playing", "url": None})
        return
    has_moved = game.has_moved(game.terms.white == player.id)
    channel.send({"type": "Playing" if has_moved or game.frozen else "Go", "url": f"/game/{game.terms.id}"})
