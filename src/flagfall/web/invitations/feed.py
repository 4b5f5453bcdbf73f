"""Showing a player's invitations on whichever page they have open."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from flagfall.club.accounts.notices import Notice
from flagfall.club.accounts.service import Player
from flagfall.club.invitations.messages import InvitationChanged
from flagfall.club.invitations.service import Invitations
from flagfall.club.privacy.messages import PRIVACY
from flagfall.club.privacy.service import Privacy
from flagfall.infra.bus.delivery import Bus, Event
from flagfall.infra.rooms.presence import player_topic
from flagfall.infra.rooms.timekeeper import Timekeeper
from flagfall.rules.refusal import Unavailable
from flagfall.rules.timing.units import SECOND
from flagfall.web.server.render import fragment

RETRY_SECONDS = 1


@contextmanager
def telling_of_invitations(
    privacy: Privacy,
    invitations: Invitations,
    bus: Bus,
    time: Timekeeper,
    player: Player,
    send: Callable[[object], None],
) -> Iterator[None]:
    changed, is_showing = asyncio.Event(), False

    def on_event(event: Event) -> None:
        if isinstance(event, InvitationChanged | Notice):
            changed.set()

    async def show(*, unless_none: bool) -> float | None:
        """Returns the seconds until the first of them expires."""
        nonlocal is_showing
        received = [one for one in await invitations.open_for(player) if one.invited == player.id]
        is_showing = bool(received)
        people = await privacy.seen_by(player, [received[0].inviter]) if received else {}
        if received or not unless_none:
            html = fragment("invitations/banner.html", received=received, people=people, viewer=player)
            send({"type": "Parts", "parts": {"invitations": html.strip()}})
        return min(((one.expires_at - time.of_day()) / SECOND for one in received), default=None)

    async def keep_telling() -> None:
        is_first = True
        while True:
            changed.clear()
            try:
                wait, is_first = await show(unless_none=is_first), False
            except Unavailable:
                wait = RETRY_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await changed.wait()

    def on_names_changed(_: Event) -> None:
        if is_showing:
            changed.set()

    with bus.listening(player_topic(player.id), on_event), bus.listening(PRIVACY, on_names_changed):
        task = asyncio.create_task(keep_telling())
        try:
            yield
        finally:
            task.cancel()
