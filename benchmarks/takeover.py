"""Two real nodes play an arena, and the one that owns it is killed, then frozen, then stopped.

For each fault it prints the longest that any game then stood still, and the most that it cost any clock. At the end
every acknowledged move must be in the database. It needs an empty database and a NATS server, both on loopback.
"""

import argparse
import asyncio
import json
import re
import signal
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import requests
from replay import scripts
from roaming import RoamingGame, connected
from sqlalchemy import Engine, func, select
from uvicorn.loops.auto import auto_loop_factory

from flagfall.cli.folder import changing, opened_club
from flagfall.club.accounts import enrolment
from flagfall.infra.db import tables
from flagfall.infra.db.tables.nodes import leases, nodes
from flagfall.infra.db.transactions import reading
from flagfall.infra.rooms.timekeeper import wall_ms

FAULTS = {"killed": signal.SIGKILL, "frozen": signal.SIGSTOP, "stopped": signal.SIGTERM}
CALM_SECONDS = 10
FAULT_SECONDS = 20
PLIES = 200
WAITS = {"rest_ms": 3, "first_move_ms": 300, "house_ms": 45, "rematch_ms": 30, "third_meeting_ms": 120}
"""In seconds, as the organiser's form takes them."""


class Node:
    def __init__(self, options: list[str]) -> None:
        self._command, self.url = [sys.executable, "-m", "flagfall", "serve", *options], ""

    def start(self) -> None:
        port = self.url.rpartition(":")[2] or "0"
        self.process = subprocess.Popen([*self._command, "--port", port], stdout=subprocess.PIPE, text=True)
        address = re.search(r"http://\S+", self.process.stdout.readline() if self.process.stdout else "")
        if address is None:
            raise SystemExit("A node did not start.")
        self.url = address.group()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def cpu_seconds(self) -> float:
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])


def enrol(engine: Engine, people: int) -> dict[str, str]:
    """Returns each one's session, the organiser's first."""
    with changing(engine) as connection:
        if connection.scalar(select(func.count()).select_from(tables.games)):
            raise SystemExit("That database is in use. Give an empty one.")
        ids = [enrolment.enrol(connection, f"Entrant {n}", "casual", wall_ms()).id for n in range(people)]
        return {id: enrolment.open_session(connection, id, wall_ms()) for id in [enrolment.FOUNDER, *ids]}


async def pair(engine: Engine, url: str, sessions: dict[str, str]) -> tuple[str, list[tuple[str, str, str]]]:
    """Returns the arena, and each game with the sessions of White and Black."""

    async def post(player: str, path: str, **form: object) -> str:
        cookies = {"flagfall": sessions[player]}
        reply = await asyncio.to_thread(requests.post, url + path, form, cookies=cookies, allow_redirects=False)
        reply.raise_for_status()
        return reply.headers["location"]

    organiser, *people = sessions
    # Nobody moves until all are paired.
    await post(organiser, "/organiser/settings", time_zone="UTC", tc="30+0", length=60, **WAITS)
    desk = await post(organiser, "/organiser", tc="30+0", length=60, start=0, rated="on")
    arena = desk.rpartition("/")[2]
    await post(organiser, f"{desk}/freeze")
    pages = []
    for player in people:
        pages.append(await connected(f"{url}/socket/page", sessions[player]))
        await post(player, f"/arena/{arena}/join")
    await post(organiser, f"{desk}/freeze", frozen="false")
    for page in pages:
        while json.loads(await page.recv())["type"] != "Go":
            pass
        await page.close()
    with reading(engine) as connection:
        made = connection.execute(select(tables.games.c.id, tables.games.c.white, tables.games.c.black))
        return arena, [(id, sessions[white], sessions[black]) for id, white, black in made]


def owner(engine: Engine, arena: str, by_age: list[Node]) -> tuple[Node, int]:
    """The arena's node, and how many games it has. Epochs rise in the order of joining."""
    with reading(engine) as connection:
        epoch = connection.scalar(select(leases.c.epoch).where(leases.c.room == f"arenas/{arena}"))
        rooms = connection.execute(select(func.count()).where(leases.c.epoch == epoch)).scalar_one()
        return by_age[sorted(connection.scalars(select(nodes.c.epoch))).index(epoch)], rooms - 1


async def calm(both: list[Node], games: list[RoamingGame]) -> dict[str, object]:
    began, cpu = time.monotonic(), sum(node.cpu_seconds() for node in both)
    await asyncio.sleep(CALM_SECONDS)
    delays = [turn.told - turn.ready for game in games for turn in game.turns if turn.told > began]
    cuts = statistics.quantiles(delays, n=100)
    return {
        "fault": "none",
        "moves_a_second": round(len(delays) / CALM_SECONDS),
        "nodes_cpu_us_a_move": round((sum(node.cpu_seconds() for node in both) - cpu) / len(delays) * 1e6),
        "p50_ms": round(cuts[49] * 1000),
        "p99_ms": round(cuts[98] * 1000),
    }


async def suffer(fault: str, node: Node, games: list[RoamingGame]) -> dict[str, object]:
    began = time.monotonic()
    node.process.send_signal(FAULTS[fault])
    await asyncio.sleep(FAULT_SECONDS)
    if fault == "frozen":
        node.process.send_signal(signal.SIGCONT)
    else:
        await asyncio.to_thread(node.start)
    await asyncio.sleep(CALM_SECONDS / 2)
    while stuck := sum(game.turns[-1].told < began + FAULT_SECONDS for game in games if not game.is_played_out):
        if time.monotonic() > began + 3 * FAULT_SECONDS:
            raise SystemExit(f"{stuck} games did not go on.")
        await asyncio.sleep(0.5)
    turns = [turn for game in games for turn in game.turns if turn.told > began]
    return {
        "fault": fault,
        "longest_standstill_s": round(max(turn.told - max(turn.ready, began) for turn in turns), 1),
        "most_overcharged_ms": max(turn.overcharged_ms for turn in turns),
    }


async def run(engine: Engine, both: list[Node], count: int) -> None:
    arena, seats = await pair(engine, both[0].url, enrol(engine, 2 * count))
    urls = [node.url for node in both]
    games = [RoamingGame(urls, *seat, script) for seat, script in zip(seats, scripts(count, PLIES, 1), strict=True)]
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(game.play()) for game in games]
        await asyncio.sleep(CALM_SECONDS / 2)
        print(json.dumps(await calm(both, games)), flush=True)
        for fault in FAULTS:
            node, owned = owner(engine, arena, both)
            takeover = asyncio.create_task(seconds_to_take_over(engine))
            figures = await suffer(fault, node, games)
            print(json.dumps({**figures, "games_owned": owned, "taken_over_s": await takeover}), flush=True)
            both.remove(node)
            both.append(node)
        for task in playing:
            task.cancel()
    with reading(engine) as connection:
        moves = tables.moves.c
        stored = {tuple(row) for row in connection.execute(select(moves.game_id, moves.ply, moves.uci))}
    told = {(game.id, ply + 1, game.moves[ply]) for game in games for ply in range(len(game.turns))}
    print(json.dumps({"moves_acknowledged": len(told), "moves_lost": len(told - stored)}))


async def seconds_to_take_over(engine: Engine) -> float:
    """Until one node is left, and it holds every room and has stored each one's outage."""

    def is_done() -> bool:
        with reading(engine) as connection:
            waiting = select(func.count()).where(leases.c.epoch.is_(None) | leases.c.outage.is_not(None))
            return connection.scalar(select(func.count()).select_from(nodes)) == 1 and not connection.scalar(waiting)

    began = time.monotonic()
    async with asyncio.timeout(3 * FAULT_SECONDS):
        while not await asyncio.to_thread(is_done):  # noqa: ASYNC110 - it is the database that it waits for
            await asyncio.sleep(0.1)
    return round(time.monotonic() - began, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", required=True, metavar="URL")
    parser.add_argument("--nats", required=True, metavar="URL")
    parser.add_argument("--games", type=int, default=200)
    options = parser.parse_args()
    both = [Node(["--database", options.database, "--nats", options.nats]) for _ in range(2)]
    with opened_club(Path(), options.database) as engine, ExitStack() as stack:
        for node in both:
            node.start()
            stack.callback(node.kill)
        with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
            runner.run(run(engine, both, options.games))


if __name__ == "__main__":
    main()
