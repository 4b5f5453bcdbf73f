"""A real arena against `flagfall serve`, with every player connected over loopback.

Players load each page and open its sockets as a browser does (but for scripts and styles, which it caches). They join,
play random moves, resign, and are paired again until time is up. Onlookers keep every page of the standings open.
"""

import argparse
import asyncio
import gc
import re
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil
from arena_visitor import Notes, Visitor
from hosting import cpu_seconds, started
from replay import percentile_ms, report
from sqlalchemy import Engine, select
from uvicorn.loops.auto import auto_loop_factory

from flagfall.cli.folder import changing, opened_club
from flagfall.cli.listening import allow_many_files
from flagfall.club.accounts import enrolment
from flagfall.club.arenas import queries as arena_queries
from flagfall.infra.db import tables
from flagfall.infra.db.transactions import reading
from flagfall.infra.rooms.timekeeper import wall_ms
from flagfall.rules.arena.plan import Waits
from flagfall.rules.game.ending import Reason
from flagfall.rules.timing.units import SECOND
from flagfall.web.arenas.live_parts import ROWS_A_PAGE, Layout

ARRIVING_AT_ONCE = 50
PLAYERS_AN_ONLOOKER = 10
SPARE_SECONDS = 300
MB = 2**20


async def evening(
    server: psutil.Process, url: str, sessions: list[str], options: argparse.Namespace
) -> tuple[str, Notes, dict[str, object]]:
    notes, empty = Notes(), server.memory_info().rss
    organiser, *players = (Visitor(url, session, notes, seed) for seed, session in enumerate(sessions))
    made = await organiser.request("POST", "/organiser", tc="10+2", length=60, start=0, rated="on")
    desk, arena = re.findall(r"(/organiser/arena/(\w+))", made)[0]
    # Frozen while the players come in, so that all are paired at once.
    await organiser.request("POST", f"{desk}/freeze")
    async with asyncio.TaskGroup() as crowd:

        async def come(some: list[Visitor]) -> None:
            for player in some:
                await player.arrive(arena)
                crowd.create_task(player.play_on(arena, options.pace))

        opened = time.perf_counter()
        await asyncio.gather(*(come(players[start::ARRIVING_AT_ONCE]) for start in range(ARRIVING_AT_ONCE)))
        all_in = time.perf_counter()
        pages = -(-len(players) // ROWS_A_PAGE[Layout.ARENA])
        for number in range(len(players) // PLAYERS_AN_ONLOOKER):
            crowd.create_task(Visitor(url, "", notes, 0).watch(arena, number % pages + 1))
        await organiser.request("POST", f"{desk}/freeze", frozen="false")
        due = time.perf_counter() + Waits().rest_ms / SECOND
        while len(notes.first_seated) < len(players) // 2 * 2:  # noqa: ASYNC110 - only the notes can tell
            await asyncio.sleep(0.1)
        began, cpu, sent = time.perf_counter(), cpu_seconds(server), notes.page_bytes
        await asyncio.sleep(options.seconds)
        ended, cpu, sent = time.perf_counter(), cpu_seconds(server) - cpu, notes.page_bytes - sent
        memory = server.memory_info().rss
        await organiser.request("POST", f"{desk}/end")
        notes.is_closing = True
    steady = [delay for at, delay in notes.moves if began <= at < ended]
    figures: dict[str, object] = {
        "players": len(players),
        "all_joined_seconds": round(all_in - opened, 1),
        "all_paired_seconds": round(notes.first_called[len(players) // 2 * 2 - 1] - due, 2),
        "all_at_boards_seconds": round(began - due, 1),
        "call_to_board_max_seconds": round(max(notes.seconds["to the board"]), 1),
        "games": len(notes.games),
        "moves_a_second": round(len(steady) / (ended - began)),
        "move_p50_ms": percentile_ms(steady, 50),
        "move_p99_ms": percentile_ms(steady, 99),
        "start_move_p99_ms": percentile_ms([delay for at, delay in notes.moves if at < began + 1], 99),
        "between_games_p50_ms": percentile_ms(notes.seconds["between games"], 50),
        "between_games_p99_ms": percentile_ms(notes.seconds["between games"], 99),
        "podium_p99_ms": percentile_ms(notes.seconds["podium"], 99),
        "cpu_cores": round(cpu / (ended - began), 2),
        "page_kb_a_second": round(sent / 1000 / (ended - began)),
        "memory_mb": round(memory / MB),
        "empty_memory_mb": round(empty / MB),
    }
    return arena, notes, figures


def checked(engine: Engine, arena: str, notes: Notes) -> dict[str, object]:
    with reading(engine) as connection:
        reasons = Counter(connection.scalars(select(tables.games.c.reason)))
        found = arena_queries.load(connection, arena)
    marks = sum(len(entrant.sheet.marks) for entrant in found[0].entrants.values()) if found else 0
    if not reasons.total() == len(notes.games) == marks / 2:
        raise SystemExit(
            f"The players finished {len(notes.games)} games, of {reasons.total()} stored, with {marks} marks."
        )
    return {"first_moves_missed": reasons[Reason.NO_FIRST_MOVE]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2000)
    parser.add_argument("--seconds", type=float, default=60, help="of play, once all are at their boards")
    parser.add_argument("--pace", type=float, default=2, help="seconds before each move, on average")
    parser.add_argument("--json", action="store_true", help="print the figures as one line of JSON")
    options = parser.parse_args()
    if options.players < 2 or options.seconds < 10 * options.pace + 5:
        parser.error("It takes two players, and time for them to finish a game and begin another.")
    allow_many_files()
    # Beside this file, because the system's temporary folder may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as folder, opened_club(Path(folder)) as engine:
        with changing(engine) as connection:
            people = [
                enrolment.enrol(connection, f"Entrant {n}", "casual", wall_ms()).id for n in range(options.players)
            ]
            sessions = [enrolment.open_session(connection, id, wall_ms()) for id in [enrolment.FOUNDER, *people]]
        # A collection in this process would be taken for the server's delay.
        gc.disable()
        with (
            started("-m", "flagfall", "serve", "--data", folder, "--port", "0") as (server, url),
            asyncio.Runner(loop_factory=auto_loop_factory()) as runner,
        ):
            patience = options.seconds + SPARE_SECONDS
            arena, notes, figures = runner.run(asyncio.wait_for(evening(server, url, sessions, options), patience))
        report({**figures, **checked(engine, arena, notes)}, as_json=options.json)


if __name__ == "__main__":
    main()
