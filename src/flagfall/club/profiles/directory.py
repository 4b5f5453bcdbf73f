"""Looking players up by name, and who is about. It tells no more of a person than their profile and Watch do."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import Connection

from flagfall.club.accounts.service import Player, id_of
from flagfall.club.archive.service import player_called
from flagfall.club.games import queries as game_queries
from flagfall.club.privacy import policy, replaced_names
from flagfall.club.profiles import directory_queries
from flagfall.infra.bus.delivery import Bus
from flagfall.infra.db.store import Store
from flagfall.infra.rooms.presence import IsConnected
from flagfall.rules.refusal import NotFound


@dataclass(frozen=True, slots=True)
class Activity:
    player: Player
    online: bool
    """False also where the viewer is not to know: nobody can follow when a child is at a screen."""
    game: str | None
    """Their live game, if the viewer may see it."""


class Directory:
    def __init__(self, store: Store, bus: Bus) -> None:
        self._store, self._bus = store, bus

    async def named(self, viewer: Player | None, names: Iterable[str]) -> list[Player]:
        """Returns the players of these names, each once. A name that nobody has is left out."""
        return await self._store.read(_named, id_of(viewer), names)

    async def activity(self, viewer: Player | None, names: Iterable[str]) -> list[Activity]:
        people = await self.named(viewer, names)
        playing = await self._store.read(_seen_playing, id_of(viewer), [player.id for player in people])
        return [Activity(one, await self._seen_online(viewer, one), playing.get(one.id)) for one in people]

    async def online_bots(self, viewer: Player | None) -> list[Player]:
        online = [
            bot for bot in await self._store.read(directory_queries.bots) if await self._bus.send(IsConnected(bot))
        ]
        people = await self._store.read(replaced_names.seen_by, id_of(viewer), online)
        return [people[bot] for bot in online if people[bot].is_known]

    async def _seen_online(self, viewer: Player | None, player: Player) -> bool:
        if player.is_bot or player.id == id_of(viewer):
            return await self._bus.send(IsConnected(player.id))
        return player.is_house


def _named(connection: Connection, viewer: str | None, names: Iterable[str]) -> list[Player]:
    found = {}
    for name in names:
        with suppress(NotFound):
            player = player_called(connection, viewer, name)
            found[player.id] = player
    return list(found.values())


def _seen_playing(connection: Connection, viewer: str | None, people: list[str]) -> dict[str, str]:
    playing = game_queries.games_of(connection, people)
    seen = policy.seen_among(connection, viewer, playing.values())
    return {player: game for player, game in playing.items() if game in seen}
