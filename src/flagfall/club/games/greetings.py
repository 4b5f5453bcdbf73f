"""Ready-made greetings between the two players of a game. They are passed on, and never stored."""

from collections.abc import Callable

from sqlalchemy import Connection, bindparam, delete, insert, select

from flagfall.club.accounts.queries import Player
from flagfall.club.games.messages import Greeted, LookAtGame, seat_topic
from flagfall.i18n import many, msg
from flagfall.infra.bus.delivery import Bus
from flagfall.infra.db.store import Store
from flagfall.infra.db.tables.invitations import greeting_mutes
from flagfall.infra.rate_limit import RateLimit
from flagfall.rules.game.greetings import GREETINGS
from flagfall.rules.refusal import Forbidden, Refused

GREETINGS_A_MINUTE = 3
_MUTE = select(greeting_mutes).where(greeting_mutes.c.player_id == bindparam("player"))


class Greetings:
    def __init__(self, store: Store, bus: Bus, now: Callable[[], int]) -> None:
        self._store, self._bus, self._now = store, bus, now
        self._sent = RateLimit(
            GREETINGS_A_MINUTE, many("You can send {count} greetings a minute.", count=GREETINGS_A_MINUTE)
        )

    async def send(self, player: Player, game: str, greeting: str) -> None:
        """Sends a greeting to the opponent. The sender cannot tell whether the opponent has muted greetings."""
        if greeting not in GREETINGS:
            raise Refused(msg("Choose one of the ready-made greetings."))
        self._sent.take(player.id, self._now())
        terms = (await self._bus.send(LookAtGame(game))).terms
        colour = terms.colour_of(player.id)
        if colour is None:
            raise Forbidden(msg("You are not playing in this game."))
        opponent = terms.player(not colour)
        muted = await self._store.read(is_muted, opponent)
        for listener in [player.id] if muted else terms.players:
            self._bus.publish(seat_topic(game, listener), Greeted(0, colour, greeting))

    async def is_muted(self, player: Player) -> bool:
        return await self._store.read(is_muted, player.id)

    async def mute(self, player: Player, *, yes: bool) -> None:
        """Mutes or unmutes greetings for the player, in every game and on every device."""
        await self._store.write(set_muted, player.id, yes)


def is_muted(connection: Connection, player: str) -> bool:
    return connection.scalar(_MUTE, {"player": player}) is not None


def set_muted(connection: Connection, player: str, muted: bool) -> None:
    connection.execute(delete(greeting_mutes).where(greeting_mutes.c.player_id == player))
    if muted:
        connection.execute(insert(greeting_mutes).values(player_id=player))
