"""Showing a player's invitations on whichever page they have open."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from flagfall.bus.delivery import Event
from flagfall.bus.notices import Notice
from flagfall.bus.players import InvitationChanged, player_topic
from flagfall.club.people import Player
from flagfall.club.services import Club
from flagfall.timing.units import SECOND
from flagfall.web.render import fragment


@contextmanager
def telling_of_invitations(club: Club, player: Player, send: Callable[[object], None]) -> Iterator[None]:
    changed = asyncio.Event()

    def on_event(event: Event) -> None:
        if isinstance(event, InvitationChanged | Notice):
            changed.set()

    async def keep_telling() -> None:
        is_first = True
        while True:
            changed.clear()
            received = [one for one in await club.friends.invitations.open_for(player) if one.invited == player.id]
            people = await club.people.seen_by(player, [received[0].inviter]) if received else {}
            if received or not is_first:
                html = fragment("friends/banner.html", received=received, people=people, viewer=player)
                send({"type": "Parts", "parts": {"invitations": html.strip()}})
            is_first = False
            expiry = min(((one.expires_at - club.now()) / SECOND for one in received), default=None)
            with suppress(TimeoutError):
                async with asyncio.timeout(expiry):
                    await changed.wait()

    with club.bus.listening(player_topic(player.id), on_event):
        task = asyncio.create_task(keep_telling())
        try:
            yield
        finally:
            task.cancel()
