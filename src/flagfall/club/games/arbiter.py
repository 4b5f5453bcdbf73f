"""The questions that a game's room puts to worker processes. Each gets an answer, even if the search fails."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

import chess

from flagfall.infra.jobs.job_queue import JobQueue
from flagfall.infra.jobs.kind import ProcessJobs
from flagfall.rules.game.irreversible import can_be_undone
from flagfall.rules.game.rules import Game
from flagfall.rules.game.ruling import Ruling, rule_on_flag, rule_without_search
from flagfall.rules.verdict.dead import is_dead, may_be_dead
from flagfall.rules.verdict.timeout import Rules

log = logging.getLogger(__name__)

# The limits are far beyond any search, whose budget counts positions.
VERDICTS = ProcessJobs(name="verdicts", workers=2, seconds=120, megabytes=1024, idle_seconds=None)
"""There are two workers, so that the rare long search does not hold up the next flag."""
DEAD_POSITIONS = ProcessJobs(name="dead positions", seconds=120, megabytes=1024, idle_seconds=None)


async def seek_ruling(queue: JobQueue, board: chess.Board, rules: Rules) -> Ruling:
    try:
        return await queue.run(rule_on_flag, board, rules)
    except Exception:
        log.exception("The search for a verdict failed in %s", board.fen())
        return rule_without_search(board, rules)


class DeadPositionWatch:
    """Looks out for a dead position in one game, while play goes on.

    A dead position stays dead, so one question at a time is enough, and the next is about the latest position.
    """

    def __init__(
        self, queue: JobQueue, spawn: Callable[[Coroutine[Any, Any, None]], None], on_proof: Callable[[], None]
    ) -> None:
        self._queue, self._spawn, self._on_proof = queue, spawn, on_proof
        self._next: chess.Board | None = None
        self._board: chess.Board | None = None
        self._moves: tuple[str, ...] = ()
        """Those on `_board`, which is the position last noted."""
        self._proved = False
        self._idle = asyncio.Event()
        self._idle.set()

    def note(self, game: Game) -> None:
        if self._proved or not may_be_dead(game.diagram.state):
            return
        if self._board is not None and self._moves == game.moves[:-1]:
            self._board.push_uci(game.moves[-1])
            is_new = not can_be_undone(self._board)
        else:
            self._board, is_new = game.board, True
        self._moves = game.moves
        if not is_new:
            return
        self._next = self._board.copy(stack=False)
        if self._idle.is_set():
            self._idle.clear()
            self._spawn(self._examine())

    async def proves_dead(self) -> bool:
        """Waits for the answers that are still to come."""
        await self._idle.wait()
        return self._proved

    async def _examine(self) -> None:
        while self._next is not None and not self._proved:
            board, self._next = self._next, None
            try:
                self._proved = await self._queue.run(is_dead, board)
            except Exception:
                log.exception("The search for a dead position failed in %s", board.fen())
        self._idle.set()
        if self._proved:
            self._on_proof()
