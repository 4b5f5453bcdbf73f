"""The room of one game: apply the rule, store the change, then tell."""

from contextlib import suppress
from dataclasses import dataclass

import chess
from sqlalchemy import Connection

from flagfall.bus.games import Begin, Direct, Draw, GameView, LookAtGame, Move, Moved, Position, Resign, game_topic
from flagfall.bus.players import EVERYONE, GameEnded, GameStarted, player_topic
from flagfall.club.settlement import settle
from flagfall.game.ending import RatingChange
from flagfall.game.placement import placement_after
from flagfall.game.record import Ply, last_ply, restored
from flagfall.game.rules import Game
from flagfall.game.ruling import Ruling
from flagfall.game.terms import Terms
from flagfall.house.roster import BY_ID
from flagfall.live.arbiter import DeadWatch, seek_ruling
from flagfall.live.house_seat import HouseSeat
from flagfall.live.room import Outage, Room
from flagfall.refusal import NotFound, Unavailable
from flagfall.store import games

START = Position(0, 0, "", "", chess.STARTING_BOARD_FEN)


@dataclass(frozen=True, slots=True)
class ProvedDead:
    pass


class GameRoom(Room):
    game: Game
    positions: list[Position]
    house: list[HouseSeat]
    change: RatingChange | None = None
    _new_terms: Terms | None = None

    @property
    def is_over(self) -> bool:
        return self.game.ending is not None

    def begin(self, terms: Terms) -> None:
        """`Begin` without reading the game back, for an arena, which starts many at once."""
        self._new_terms = terms
        self.tell(Begin(self.id))

    async def load(self, now: int) -> None:
        if self._new_terms:
            self.positions = [START]
            self._open(Game.new(self._new_terms).running(now), now)
            return
        record = await self.services.store.read(games.load, self.id)
        if record is None:
            raise NotFound("There is no such game.")
        board, self.positions, self.change = chess.Board(), [START], record.change
        for number, ply in enumerate(record.plies, 1):
            san = board.san_and_push(chess.Move.from_uci(ply.uci))
            self.positions.append(Position(0, number, ply.uci, san, board.board_fen()))
        self._open(restored(record), now)

    async def handle(self, message: object, now: int) -> GameView | None:
        if isinstance(message, Outage):
            shifted = self.game.after_outage(message.since, now)
            # It holds even if it cannot be stored, since the store may be what is out.
            with suppress(Unavailable):
                await self._become(shifted)
            self.game = shifted
            return None
        if self.game.clock.is_late(now):
            await self._become(self.game.expired(now))
        match message:
            case Move():
                await self._move(message, now)
            case LookAtGame():
                return self._view(self.services.time.now())
            case Resign(player=player):
                await self._become_unless_dead(self.game.resigned(player, now), now)
            case Draw(player=player, yes=yes):
                await self._become(self.game.draw_offered(player, now) if yes else self.game.draw_declined(player))
            case Direct():
                await self._obey(message, now)
            case Begin():
                if not self.is_over:
                    self._announce(GameStarted(self.seq, self.game.terms))
            case Ruling():
                await self._become(self.game.judged(message))
            case ProvedDead():
                await self._become(self.game.found_dead(now))
            case _:
                # The alarm rang early.
                self.set_alarm(self.game.clock.deadline, now)
        return None

    def _open(self, game: Game, now: int) -> None:
        self.game = game
        colours = [colour for colour in chess.COLORS if game.terms.player(colour) in BY_ID and game.in_play]
        self.house = [HouseSeat(self.services.bus, self.services.thinkers, game.terms, colour) for colour in colours]
        for seat in self.house:
            self.spawn(seat.play())
        self.set_alarm(game.clock.deadline, now)
        self._watch = DeadWatch(self.services.examiners, self.spawn, lambda: self.tell(ProvedDead()))
        if game.awaits_verdict:
            self.spawn(self._seek_verdict())
        elif game.in_play:
            self._watch.note(game.board)

    async def _move(self, command: Move, now: int) -> None:
        game = self.game.moved(command.player, command.uci, now, command.ply, command.thought_ms)
        ply, board, san = last_ply(game, now), game.board, game.last_san
        fen, number = placement_after(self.positions[-1].fen, board), game.clock.plies
        self.positions.append(Position(self.seq + 1, number, ply.uci, san, fen))
        try:
            if game.ending:
                await self._become(game, ply)
                return
            await self.services.store.add_move(self.id, number, ply)
        except Exception:
            board.pop()
            self.positions.pop()
            raise
        committed = self.services.time.now()
        self.game = game = game.running(committed)
        self.seq += 1
        self.set_alarm(game.clock.deadline, committed)
        moved = Moved(self.seq, number, ply.uci, san, fen, game.legal, game.clock.reading(committed), game.draw_offer)
        self.services.bus.publish(game_topic(self.id), moved)
        self._watch.note(board)

    async def _obey(self, order: Direct, now: int) -> None:
        if order.hurry and len(self.house) == 2:
            for seat in self.house:
                seat.hurry()
        if order.forfeit and self.game.in_play:
            await self._become_unless_dead(self.game.forfeited(order.forfeit, now), now)
        elif order.void:
            await self._become_unless_dead(self.game.voided(now), now)
        else:
            await self._become(self.game.frozen_at(now) if order.frozen else self.game.thawed(now))

    async def _become_unless_dead(self, ended: Game, now: int) -> None:
        """A dead position ends the game when it arises, and not when the worker gets round to it."""
        if ended is not self.game:
            await self._become(self.game.found_dead(now) if await self._watch.proves_dead() else ended)

    async def _become(self, game: Game, final_ply: Ply | None = None) -> None:
        if game is self.game:
            return
        self.change, ratings = await self.services.store.write(_store, game, final_ply)
        self.game, now = game, self.services.time.now()
        self.seq += 1
        self.set_alarm(game.clock.deadline, now)
        self.services.bus.publish(game_topic(self.id), self._view(now))
        if game.ending and self.change:
            self._announce(GameEnded(self.seq, game.terms, game.ending, game.clock.plies, self.change, ratings))
        elif game.awaits_verdict:
            self.spawn(self._seek_verdict())

    async def _seek_verdict(self) -> None:
        board = self.game.board.copy(stack=False)
        self.tell(await seek_ruling(self.services.arbiters, board, self.game.terms.timeout_rules))

    def _announce(self, event: GameStarted | GameEnded) -> None:
        for topic in (EVERYONE, *map(player_topic, event.terms.players)):
            self.services.bus.publish(topic, event)

    def _view(self, now: int) -> GameView:
        game = self.game
        return GameView(
            seq=self.seq,
            terms=game.terms,
            positions=tuple(self.positions),
            legal=game.legal if game.in_play else "",
            clock=game.clock.reading(now),
            draw_offer=game.draw_offer,
            frozen=game.frozen,
            awaits_verdict=game.awaits_verdict,
            ending=game.ending,
            change=self.change,
        )


def _store(connection: Connection, game: Game, final_ply: Ply | None) -> tuple[RatingChange | None, dict[str, int]]:
    if final_ply:
        games.add_move(connection, game.terms.id, game.clock.plies, final_ply)
    if game.ending:
        return settle(connection, game, game.ending)
    games.save(connection, game)
    return None, {}
