"""The socket of a game's page: the game goes out, and a player's moves come in."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial

import msgspec
from fastapi import WebSocket
from starlette.status import WS_1013_TRY_AGAIN_LATER

from flagfall.bus.delivery import Event
from flagfall.bus.games import GameView
from flagfall.club.people import Player, id_of
from flagfall.club.seat import seated
from flagfall.club.services import Club
from flagfall.game.terms import Terms
from flagfall.refusal import Forbidden, NotFound, Refused, Unavailable
from flagfall.web.game_state import page_state
from flagfall.web.once import Once
from flagfall.web.site import SESSION_COOKIE, site_of
from flagfall.web.sockets.channel import Channel
from flagfall.web.sockets.outlet import Encoded, encoded

PATH = "/socket/game/"


class Move(msgspec.Struct, tag=True):
    uci: str
    ply: int
    thought_ms: int | None = None


class Typed(msgspec.Struct, tag=True):
    text: str


class Resign(msgspec.Struct, tag=True):
    pass


class Draw(msgspec.Struct, tag=True):
    yes: bool


class Berserk(msgspec.Struct, tag=True):
    pass


class Abort(msgspec.Struct, tag=True):
    pass


class Takeback(msgspec.Struct, tag=True):
    yes: bool


class Claim(msgspec.Struct, tag=True):
    pass


class Greet(msgspec.Struct, tag=True):
    greeting: str


class Mute(msgspec.Struct, tag=True):
    yes: bool


Message = Move | Typed | Resign | Draw | Berserk | Abort | Takeback | Claim | Greet | Mute
decode: Callable[[str | bytes], Message] = msgspec.json.Decoder(Message).decode
_frames: Once[Encoded] = Once()


async def game_socket(socket: WebSocket) -> None:
    await socket.accept()
    channel = Channel(socket)
    try:
        await _serve(socket, channel)
    except NotFound:
        channel.send_away()
    except Unavailable:
        channel.hang_up(WS_1013_TRY_AGAIN_LATER)
    await channel.closed()


async def _serve(socket: WebSocket, channel: Channel) -> None:
    club, game = site_of(socket).club, socket.scope["path"].removeprefix(PATH)
    session = socket.cookies.get(SESSION_COOKIE)
    viewer = await club.sign_in.identify(session) if session else None
    terms: Terms | None = None

    def forward(event: Event) -> None:
        nonlocal terms
        if not isinstance(event, GameView):
            channel.send(_frames.of(event, lambda: encoded(event)))
            return
        terms = event.terms
        if (colour := terms.colour_of(id_of(viewer))) is None:
            channel.send(_frames.of(event, lambda: encoded(page_state(event, None))))
        else:
            channel.send(page_state(event, colour))

    async with AsyncExitStack() as stack:
        stack.enter_context(channel.sending(viewer))
        await stack.enter_async_context(club.games.follow(viewer, game, forward, channel.send_away, channel.hang_up))
        stack.enter_context(club.health.watching(channel.send))
        if viewer and terms and viewer.id in terms.players:
            await stack.enter_async_context(seated(club.bus, viewer.id, terms, channel.send))
        await channel.serve(partial(_obey, club, viewer, game))


def _obey(club: Club, player: Player | None, game: str, text: str | bytes) -> Awaitable[None]:
    if player is None:
        raise Forbidden("You are not playing in this game.")
    try:
        message = decode(text)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused(f"That message makes no sense: {error}.") from None
    match message:
        case Move():
            return club.games.move(player, game, message.uci, message.ply, message.thought_ms)
        case Typed():
            return club.games.typed_move(player, game, message.text)
        case Resign():
            return club.games.resign(player, game)
        case Draw():
            return club.games.draw(player, game, yes=message.yes)
        case Berserk():
            return club.games.berserk(player, game)
        case Abort():
            return club.games.abort(player, game)
        case Takeback():
            return club.games.takeback(player, game, yes=message.yes)
        case Claim():
            return club.games.claim(player, game)
        case Greet():
            return club.friends.greetings.send(player, game, message.greeting)
        case Mute():
            return club.friends.greetings.mute(player, yes=message.yes)
