"""Showing a player's invitations on whichever page they have open."""

from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager

from flagfall.club.accounts.notices import Notice
from flagfall.club.accounts.service import Player
from flagfall.club.invitations.messages import InvitationChanged
from flagfall.club.invitations.service import Invitations
from flagfall.club.privacy.service import Privacy
from flagfall.infra.bus.delivery import Event
from flagfall.infra.rooms.presence import player_topic
from flagfall.rules.timing.units import SECOND
from flagfall.web.server.feed import Feeds, Rendered, Source, Subscriber
from flagfall.web.server.render import fragment


class Banner(Source[None]):
    """The first open invitation that a player has received. It goes when that is answered or expires."""

    def __init__(self, privacy: Privacy, invitations: Invitations, now: Callable[[], int], player: Player) -> None:
        self._privacy, self._invitations, self._now, self._player = privacy, invitations, now, player
        self.topic = player_topic(player.id)

    async def shared_parts(self, pages: Sequence[Subscriber[None]]) -> Rendered[None]:
        player, html = self._player, ""
        received = [one for one in await self._invitations.open_for(player) if one.invited == player.id]
        self.expires_in = min(((one.expires_at - self._now()) / SECOND for one in received), default=None)
        if received:
            people = await self._privacy.seen_by(player, [received[0].inviter])
            html = fragment("invitations/banner.html", received=received, people=people, viewer=player).strip()
        for page in pages:
            yield page, {"invitations": html}

    def hear(self, event: Event) -> Iterable[str] | None:
        return () if isinstance(event, InvitationChanged | Notice) else None

    def forget(self) -> bool:
        # An empty banner names nobody, so thousands of pages are spared a query.
        return self.expires_in is not None


@asynccontextmanager
async def showing_invitations(
    feeds: Feeds,
    privacy: Privacy,
    invitations: Invitations,
    now: Callable[[], int],
    player: Player,
    send: Callable[[object], None],
) -> AsyncIterator[None]:
    page = Subscriber(None, player, send, shown={"invitations": ""})
    with feeds.following(Banner(privacy, invitations, now, player), page):
        yield
