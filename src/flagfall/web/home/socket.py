"""The socket that every page holds: it makes its player present, calls them to games, and carries an arena's parts."""

from contextlib import AsyncExitStack
from functools import partial

from fastapi import APIRouter, WebSocket

from flagfall.club.accounts.notices import Notice
from flagfall.club.accounts.service import People, Player, id_of
from flagfall.club.accounts.sign_in import SignIn
from flagfall.club.arenas.service import Arenas
from flagfall.club.games.messages import GameEnded, GameStarted
from flagfall.club.games.service import Games
from flagfall.club.invitations.service import Invitations
from flagfall.club.privacy.service import Privacy
from flagfall.i18n import msg
from flagfall.i18n.languages import say
from flagfall.infra.bus.delivery import Bus, Event, Missed
from flagfall.infra.rooms.presence import player_topic
from flagfall.infra.rooms.timekeeper import Timekeeper
from flagfall.rules.refusal import NotSignedIn, Refused
from flagfall.web.arenas.feed import ArenaFeeds
from flagfall.web.arenas.live_parts import Layout, Screen
from flagfall.web.arenas.updates import Watcher
from flagfall.web.invitations.feed import telling_of_invitations
from flagfall.web.server.session_cookie import SESSION_COOKIE
from flagfall.web.server.site import The, viewer_of
from flagfall.web.server.sockets.channel import Channel

router = APIRouter()


@router.websocket("/socket/page")
async def page_socket(
    sign_in: The[SignIn],
    people: The[People],
    privacy: The[Privacy],
    games: The[Games],
    arenas: The[Arenas],
    invitations: The[Invitations],
    bus: The[Bus],
    feeds: The[ArenaFeeds],
    time: The[Timekeeper],
    socket: WebSocket,
    arena: str = "",
    layout: Layout = Layout.ARENA,
    page: int = 1,
    shown: str = "",
    seated: bool = True,
) -> None:
    """`shown` is the player whom the page shows as signed in. A page that is not `seated` only hears when that ends."""
    session, channel = socket.cookies.get(SESSION_COOKIE), Channel(socket)
    # Thousands of game pages may open at once, and need only the player's id.
    viewer = await (sign_in.identify(session) if session and layout is Layout.GAME else viewer_of(socket))
    if shown and shown != id_of(viewer):
        await socket.accept()
        (channel.send_away if layout is Layout.PROJECTOR else channel.send_home)()
        await channel.closed()
        return
    async with AsyncExitStack() as stack:
        if arena:
            check = partial(_check, people, privacy, arenas, viewer, arena, layout)
            guard = privacy.guarding(check, channel.send, channel.send_away, channel.hang_up)
            try:
                await stack.enter_async_context(guard)
            except Refused:
                await socket.close()
                return
        await socket.accept()
        # A projector is nobody's seat, and outlasts the session behind it unless it shows a class or a club.
        is_projector = bool(arena) and layout is Layout.PROJECTOR
        is_public = is_projector and (await arenas.plan(arena)).group is None
        stack.enter_context(channel.sending(None if is_public else viewer))
        if viewer and seated and not is_projector:
            await stack.enter_async_context(people.present(viewer))
            await _call_to_games(games, bus, viewer, channel, stack)
            stack.enter_context(telling_of_invitations(privacy, invitations, bus, time, viewer, channel.send))
        if arena:
            stack.enter_context(feeds.watching(arena, Watcher(Screen(layout, page), viewer, channel.send)))
        await channel.serve()


async def _check(
    people: People, privacy: Privacy, arenas: Arenas, viewer: Player | None, arena: str, layout: Layout
) -> None:
    if layout is not Layout.DESK:
        await privacy.check_tournament(viewer, arena)
    elif viewer:
        await arenas.check_directs((await people.by_ids([viewer.id]))[viewer.id], arena)
    else:
        raise NotSignedIn(msg("Tell us who you are first."))


async def _call_to_games(games: Games, bus: Bus, player: Player, channel: Channel, stack: AsyncExitStack) -> None:
    """A new game takes the page to it. One that the player has already moved in is only pointed to."""

    def on_event(event: Event) -> None:
        if isinstance(event, GameStarted):
            channel.send({"type": "Go", "url": f"/game/{event.terms.id}"})
        elif isinstance(event, GameEnded):
            channel.send({"type": "Playing", "url": None})
        elif isinstance(event, Notice):
            text = say(event.message, channel.language) if event.message else ""
            channel.send({"type": "Notice", "text": text, "url": event.url})
        elif isinstance(event, Missed):
            # The page connects again, and is then told all that is current.
            channel.hang_up()

    stack.enter_context(bus.listening(player_topic(player.id), on_event))
    game = await games.current(player)
    if game is None or not game.in_play:
        channel.send({"type": "Playing", "url": None})
        return
    has_moved = game.has_moved(game.terms.white == player.id)
    channel.send({"type": "Playing" if has_moved or game.frozen else "Go", "url": f"/game/{game.terms.id}"})
