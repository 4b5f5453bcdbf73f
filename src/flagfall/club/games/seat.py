"""What a player at the board is told besides the game: greetings, and that the opponent has gone."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from flagfall.club.games.messages import LookAtGame, OpponentGone, TimeToClaim, seat_topic
from flagfall.infra.bus.delivery import Bus, Event, Listener, Missed
from flagfall.infra.rooms.presence import Attend, AwaySince
from flagfall.rules.game.leaving import CLAIM_AFTER
from flagfall.rules.game.terms import Terms
from flagfall.rules.house.roster import BY_ID
from flagfall.rules.refusal import Refused, Unavailable
from flagfall.rules.timing.units import SECOND

LOOK_SECONDS = 2
NOT_WORTH_TELLING = 10 * SECOND
"""A reload or a change of network takes less."""


@asynccontextmanager
async def seated(bus: Bus, player: str, terms: Terms, listener: Listener) -> AsyncIterator[None]:
    """Counts the player as at the board while the block runs."""

    def pass_on(event: Event) -> None:
        # A greeting is never stored, so after a gap there is nothing to read again.
        if not isinstance(event, Missed):
            listener(event)

    opponent = terms.player(player != terms.white)
    may_claim = terms.allows.claim and not (terms.is_correspondence or opponent in BY_ID)
    await bus.send(Attend(player, yes=True))
    watch = asyncio.create_task(_watch(bus, terms.id, player, opponent, listener)) if may_claim else None
    try:
        with bus.listening(seat_topic(terms.id, player), pass_on):
            yield
    finally:
        if watch:
            watch.cancel()
        await bus.send(Attend(player, yes=False))


async def _watch(bus: Bus, game: str, player: str, opponent: str, listener: Listener) -> None:
    """Polls whether the opponent has left, so that presence adds nothing to the cost of a move."""
    told: int | None = None
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        wait = None
        if await bus.send(AwaySince(opponent)) is not None:
            try:
                wait = await bus.send(TimeToClaim(game, player))
            except Unavailable:
                continue
            except Refused:
                with suppress(Unavailable):
                    if not (await bus.send(LookAtGame(game))).in_play:
                        return
        if wait is not None and wait > CLAIM_AFTER - NOT_WORTH_TELLING:
            wait = None
        if wait != told:
            listener(OpponentGone(0, told := wait))
