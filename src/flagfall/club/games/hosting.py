"""Games as a kind of room."""

from contextlib import suppress
from functools import partial

from prometheus_client import Gauge

from flagfall.club.games import queries as game_queries
from flagfall.club.games.computer_seat import ComputerSeats
from flagfall.club.games.deadlines import Deadlines
from flagfall.club.games.messages import Begin, GameCommand
from flagfall.club.games.results import GameFinished
from flagfall.club.games.room import GameRoom
from flagfall.infra.hooks import Hook
from flagfall.infra.jobs.service import Jobs
from flagfall.infra.rooms.host import Host
from flagfall.rules.game.terms import Terms
from flagfall.rules.refusal import Unavailable

OPEN_GAMES = Gauge("flagfall_games", "Games that this process is running.")


class GameRooms:
    """Registers the rooms of games with the host, and keeps the deadlines of correspondence games running."""

    def __init__(self, host: Host, jobs: Jobs) -> None:
        self.computer_seats: ComputerSeats = Hook()
        self.on_finished: GameFinished = Hook()
        self._ownership = host.ownership
        self._deadlines = deadlines = Deadlines(host.store, host.bus, host.time.now)
        new_room = partial(
            GameRoom, jobs=jobs, deadlines=deadlines, computer_seats=self.computer_seats, on_finished=self.on_finished
        )
        self._rooms = rooms = host.register(GameCommand.service, new_room, game_queries.unfinished)
        host.heartbeat.on_beat.add(deadlines.tick)
        host.heartbeat.on_outage.add(deadlines.note_outage)
        host.on_restart.add(self._extend_deadlines)
        OPEN_GAMES.set_function(lambda: len(rooms.open))

    def begin(self, terms: Terms) -> None:
        """Starts a game that has just been stored, without waiting for it. A tournament starts many at once."""
        if self._ownership:
            self._ownership.send_in_background(Begin(terms.id))
        else:
            self._rooms.room(terms.id).begin(terms)

    def close(self) -> None:
        self._deadlines.close()

    async def _extend_deadlines(self, off_since: int) -> None:
        self._deadlines.note_outage(off_since)
        with suppress(Unavailable):
            await self._deadlines.excuse_outages()
