"""The server's CPU time a move, against that of a bare relay, over real sockets on loopback.

Both replay the same games at once. Flagfall runs as `flagfall serve`, with a real arena and durable storage. Its time
includes pairing, opening the games' sockets, results and ratings, and keeping each player's page socket up to date.
"""

import argparse
import asyncio
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import requests
from replay import Script, open_socket, replay, scripts
from sqlalchemy import func, select
from uvicorn.loops.auto import auto_loop_factory
from websockets.asyncio.client import ClientConnection

from flagfall.cli.folder import changing, opened_club
from flagfall.club import enrolment
from flagfall.live.timekeeper import wall_ms
from flagfall.store import games, tables
from flagfall.store.database import reading

SPARE_SECONDS = 120


@dataclass(frozen=True)
class Run:
    cpu_seconds: float
    seconds: float
    delays: list[float]

    @property
    def cpu_us_a_move(self) -> float:
        return self.cpu_seconds / len(self.delays) * 1e6

    def delay_ms(self, percentile: int) -> float:
        return round(statistics.quantiles(self.delays, n=100)[percentile - 1] * 1000, 2)


@contextmanager
def started(*arguments: str) -> Iterator[tuple[psutil.Process, str]]:
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline() if server.stdout else "")
            if address is None:
                raise SystemExit("The server did not start.")
            yield psutil.Process(server.pid), address.group()
        finally:
            server.terminate()
            server.wait()


def cpu_seconds(server: psutil.Process) -> float:
    """Of every thread, and of every child process, alive or ended."""
    times = [process.cpu_times() for process in (server, *server.children(recursive=True))]
    return sum(each.user + each.system + each.children_user + each.children_system for each in times)


async def measured(server: psutil.Process, play: Awaitable[list[list[float]]]) -> Run:
    cpu, began = cpu_seconds(server), time.perf_counter()
    delays = [delay for game in await play for delay in game]
    return Run(cpu_seconds(server) - cpu, time.perf_counter() - began, delays)


async def play_all(url: str, seats: list[tuple[str, str, str]], played: list[Script]) -> list[list[float]]:
    """`seats` holds each game's id, and the sessions of White and Black."""
    pairs = [[await open_socket(f"{url}/socket/game/{game}", session) for session in both] for game, *both in seats]
    return await asyncio.gather(*(replay(script, *pair) for script, pair in zip(played, pairs, strict=True)))


async def run_relay(played: list[Script]) -> Run:
    with started(str(Path(__file__).with_name("relay.py"))) as (server, url):
        await (await open_socket(f"{url}/ready")).close()
        return await measured(server, play_all(url, [(str(game), "", "") for game in range(len(played))], played))


async def run_flagfall(played: list[Script], folder: Path) -> Run:
    with opened_club(folder) as engine:
        with changing(engine) as connection:
            people = [
                enrolment.enrol(connection, f"Player {n}", "casual", wall_ms()).id for n in range(2 * len(played))
            ]
            sessions = {id: enrolment.open_session(connection, id, wall_ms()) for id in [enrolment.FOUNDER, *people]}
        with started("-m", "flagfall", "serve", "--data", str(folder), "--port", "0") as (server, url):

            async def post(player: str, path: str, **form: object) -> str:
                cookies = {"flagfall": sessions[player]}
                reply = await asyncio.to_thread(requests.post, url + path, form, cookies=cookies, allow_redirects=False)
                reply.raise_for_status()
                return reply.headers["location"]

            form = {"tc": "30+3", "length": 60, "start": 0, "rated": "on"}
            desk = await post(enrolment.FOUNDER, "/organiser", **form)
            arena = desk.rpartition("/")[2]
            # Frozen while the players come in, so that all the games start together.
            await post(enrolment.FOUNDER, f"{desk}/freeze")
            called: asyncio.Queue[str] = asyncio.Queue()
            pages = []
            for player in people:
                page = await open_socket(f"{url}/socket/page?arena={arena}&layout=game", sessions[player])
                pages.append(asyncio.create_task(listen(page, called)))
                await post(player, f"/arena/{arena}/join")

            await asyncio.sleep(1)  # The page sockets settle.

            async def play() -> list[list[float]]:
                await post(enrolment.FOUNDER, f"{desk}/freeze", frozen="false")
                ids = {await called.get() for _ in people}
                await post(enrolment.FOUNDER, f"{desk}/end")
                with reading(engine) as connection:
                    made = [record.terms for id in ids if (record := games.load(connection, id))]
                return await play_all(url, [(t.id, sessions[t.white], sessions[t.black]) for t in made], played)

            run = await measured(server, play())
            server.kill()
            await asyncio.gather(*pages, return_exceptions=True)
        with reading(engine) as connection:
            if connection.scalar(select(func.count()).select_from(tables.moves)) != len(run.delays):
                raise SystemExit("A move that was acknowledged is not in the database.")
    return run


async def listen(page: ClientConnection, called: asyncio.Queue[str]) -> None:
    async for text in page:
        message = json.loads(text)
        if message["type"] == "Go":
            called.put_nowait(message["url"].rpartition("/")[2])


async def one_round(played: list[Script]) -> dict[str, float]:
    # Beside this file, because the system's temporary folder may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as folder:
        async with asyncio.timeout(2 * max(sum(script.thinking) for script in played) + SPARE_SECONDS + len(played)):
            relay, flagfall = await run_relay(played), await run_flagfall(played, Path(folder))
    return {
        "games": len(played),
        "moves": len(flagfall.delays),
        "moves_a_second": round(len(flagfall.delays) / flagfall.seconds),
        "cpu_us_a_move": round(flagfall.cpu_us_a_move),
        "relay_cpu_us_a_move": round(relay.cpu_us_a_move),
        "cpu_ratio": round(flagfall.cpu_us_a_move / relay.cpu_us_a_move, 2),
        "p50_ms": flagfall.delay_ms(50),
        "p99_ms": flagfall.delay_ms(99),
        "relay_p50_ms": relay.delay_ms(50),
        "relay_p99_ms": relay.delay_ms(99),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--plies", type=int, default=80, help="the length of a game, on average")
    parser.add_argument("--pace", type=float, default=0, help="seconds before each move, on average (0: flat out)")
    parser.add_argument("--rounds", type=int, default=7, help="the round with the median ratio is reported")
    parser.add_argument("--json", action="store_true", help="print the figures as one line of JSON")
    options = parser.parse_args()
    played = scripts(options.games, options.plies, options.pace)
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        rounds = sorted((runner.run(one_round(played)) for _ in range(options.rounds)), key=lambda r: r["cpu_ratio"])
    figures = {**rounds[len(rounds) // 2], "cpu_ratios": [each["cpu_ratio"] for each in rounds]}
    print(json.dumps(figures) if options.json else "\n".join(f"{name:22}{value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
