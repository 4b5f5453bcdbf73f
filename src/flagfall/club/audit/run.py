"""Auditing whole files on every core, in order and in bounded memory."""

import os
import re
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import chain, islice

from flagfall.club.audit.judging import judge_game
from flagfall.club.audit.outcomes import Outcome
from flagfall.club.audit.source import Source
from flagfall.i18n import verbatim
from flagfall.infra.jobs.job_queue import JobQueue
from flagfall.infra.jobs.kind import JobFailed, ProcessJobs
from flagfall.rules.pgn.games import GameText, split_games
from flagfall.rules.refusal import Refused
from flagfall.rules.verdict.budget import DEFAULT_POSITIONS
from flagfall.rules.verdict.timeout import Rules

BATCH_GAMES = 50
BATCH_CHARACTERS = 200_000
# Enough that the other cores have work while one is held up by a hard position.
BATCHES_AHEAD_PER_CORE = 32
BATCH_SECONDS, WORKER_MEGABYTES = 3600, 1024

_BLANK = re.compile(r"(?:[\s\0\x1a\ufeff]|[%;].*+|\{[^}]*+\})*+")


@dataclass(frozen=True, slots=True)
class Place:
    """Where a game is. `number` counts from 1 in each file, and `progress` is in bytes of all the files."""

    file: str
    number: int
    progress: int


Batch = tuple[list[Place], list[GameText]]


def audit_files(sources: Sequence[Source], rules: Rules) -> Generator[tuple[Place, Outcome]]:
    """Yields every game's outcome. A file that is not PGN is refused before the first, unless it is a pipe."""
    for source in sources:
        if source.size is not None:
            next(_games(source), None)
    batches = _batches(sources)
    first = list(islice(batches, 2))
    if not first:
        raise _no_game(sources[0])
    if len(first) == 1:
        # Starting workers would take longer than the work.
        places, games = first[0]
        yield from zip(places, _judge(games, rules), strict=True)
    else:
        yield from _in_workers(chain(first, batches), rules)


def _games(source: Source) -> Iterator[GameText]:
    """Nothing for an empty file, such as that of a round not yet played. Refuses a file of some other kind."""

    def blocks() -> Iterator[str]:
        source.is_empty = True
        for block in source.blocks():
            source.is_empty = source.is_empty and bool(_BLANK.fullmatch(block))
            yield block

    games = split_games(blocks())
    if first := next(games, None):
        return chain([first], games)
    if source.damage:
        raise Refused(verbatim(f"Cannot read {source.name}: {source.damage}."))
    if not source.is_empty:
        raise _no_game(source)
    return iter(())


def _no_game(source: Source) -> Refused:
    return Refused(
        verbatim(f'Found no PGN game in {source.name}. A game begins with tags, such as [Event "Club night"].')
    )


def _batches(sources: Sequence[Source]) -> Iterator[Batch]:
    places: list[Place] = []
    games: list[GameText] = []
    characters = earlier_bytes = 0
    for source in sources:
        for number, game in enumerate(_games(source), 1):
            places.append(Place(source.name, number, earlier_bytes + source.bytes_read))
            games.append(game)
            characters += len(game.header) + len(game.movetext)
            if len(games) == BATCH_GAMES or characters >= BATCH_CHARACTERS:
                yield places, games
                places, games, characters = [], [], 0
        earlier_bytes += source.bytes_read
    if games:
        yield places, games


def _in_workers(batches: Iterator[Batch], rules: Rules) -> Iterator[tuple[Place, Outcome]]:
    cores = _cores()
    queue = JobQueue(ProcessJobs(name="audits", workers=cores, seconds=BATCH_SECONDS, megabytes=WORKER_MEGABYTES))
    waiting: deque[tuple[list[Place], Future[list[Outcome]]]] = deque()
    try:
        for places, games in batches:
            waiting.append((places, queue.submit(_judge, games, rules)))
            while waiting and (len(waiting) >= cores * BATCHES_AHEAD_PER_CORE or waiting[0][1].done()):
                places, outcomes = waiting.popleft()
                yield from zip(places, outcomes.result(), strict=True)
        for places, outcomes in waiting:
            yield from zip(places, outcomes.result(), strict=True)
    except JobFailed:
        raise Refused(verbatim("A worker process died, perhaps for lack of memory. The audit is incomplete.")) from None
    finally:
        queue.close()


def _judge(games: list[GameText], rules: Rules) -> list[Outcome]:
    return [judge_game(game, rules, DEFAULT_POSITIONS) for game in games]


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
