"""How long each route holds the event loop, and how much six visitors on each page delay a move.

`holds` asks every HTTP route of a real server, as an organiser, with ordinary input and with input at each limit. It
prints the longest hold of the loop, in CPU time of the loop's thread and by the wall, and how far the server's resident
memory rose. `visitors` plays a game alone, and another while six visitors reload a page as fast as it comes.
It exits with 1 if a route misses its goal or fails. It reads memory from /proc, so it runs only on Linux.
"""

import argparse
import asyncio
import multiprocessing
import re
import statistics
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from multiprocessing.synchronize import Barrier, Event
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec
from replay import open_socket, replay, scripts
from route_club import RouteClub, route_club
from route_inputs import Ask, walk
from timed_server import START, STOP

from flagfall.web.server.edge.limits import FREE_RELOADS

LONGEST_HOLD_MS, WORST_RATIO = 50, 2
VISITORS = 6
ORGANISER = "Head Arbiter"
PATIENCE_SECONDS = 300


class Hold(NamedTuple):
    cpu_ms: float
    wall_ms: float
    megabytes: float
    status: int
    input: str


def connection_to(url: str) -> closing[HTTPConnection]:
    return closing(HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE_SECONDS))


def send(connection: HTTPConnection, ask: Ask, signed_in: dict[str, str]) -> tuple[int, bytes]:
    cookie = "; ".join(each["cookie"] for each in (ask.headers, signed_in) if "cookie" in each)
    connection.request(ask.method, ask.address, ask.body or None, {**signed_in, **ask.headers, "cookie": cookie})
    reply = connection.getresponse()
    return reply.status, reply.readline() if "/stream/" in ask.route else reply.read()


def hold_of(club: RouteClub, ask: Ask, signed_in: dict[str, str]) -> Hold:
    process = Path(f"/proc/{club.server.pid}")

    def peak_megabytes() -> float:
        return int(re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text())[0]) / 1024

    (process / "clear_refs").write_text("5")  # Brings the peak down to what is resident now.
    before = peak_megabytes()
    with connection_to(club.url) as watch, connection_to(club.url) as asking:
        send(watch, Ask("GET", START, START), {})
        status, _ = send(asking, ask, signed_in)
        watch.close()  # It may have been idle for longer than the server allows.
        longest = msgspec.json.decode(send(watch, Ask("GET", STOP, STOP), {})[1])
    return Hold(longest["cpu_ms"], longest["wall_ms"], max(0, peak_megabytes() - before), status, ask.input)


def holds(club: RouteClub, routes: list[list[Ask]]) -> Iterator[tuple[str, bool]]:
    """The status shows whether the ordinary request was carried out or refused."""
    print(f"{'':52}{'ordinary':>16}{'the worst of all inputs':>28}")
    print(f"{'':52}{'status  CPU ms':>16}{'CPU ms  wall ms      MB':>28}")
    for asks in routes:
        signed_in = club.member(ORGANISER, organiser=True).headers
        ordinary, *_ = found = [hold_of(club, ask, signed_in) for ask in asks]
        worst, failures = max(found), [each.input for each in found if each.status == 500]
        wall, megabytes = max(each.wall_ms for each in found), max(each.megabytes for each in found)
        line = f"{asks[0].method:5}{asks[0].route:47}{ordinary.status:8}{ordinary.cpu_ms:8.1f}"
        line += f"{worst.cpu_ms:11.1f}{wall:9.1f}{megabytes:8.1f}  {worst.input}"
        yield line + "".join(f"; 500 for {each}" for each in failures), worst.cpu_ms < LONGEST_HOLD_MS and not failures


def keep_reloading(url: str, ask: Ask, sessions: list[dict[str, str]], ready: Barrier, done: Event) -> None:
    """The game begins once they have been at it for a while, so the figure is that of a lasting load."""

    def visit(signed_in: dict[str, str]) -> None:
        with connection_to(url) as connection:
            for _ in range(FREE_RELOADS):
                send(connection, ask, signed_in)
            connection.close()  # The others may take longer than the server lets it idle. It opens again by itself.
            ready.wait(PATIENCE_SECONDS)
            while not done.is_set():
                send(connection, ask, signed_in)

    with ThreadPoolExecutor(VISITORS) as threads:
        list(threads.map(visit, sessions))


async def median_delay_ms(club: RouteClub) -> float:
    game, *sessions = club.new_game()
    white, black = [await open_socket(f"{club.url}/socket/game/{game}", session) for session in sessions]
    # About five seconds, so that the requests which were under way at its start are not most of it.
    return statistics.median(await replay(scripts(1, plies=50, pace=0.1)[0], white, black)) * 1000


def visitors(club: RouteClub, routes: list[list[Ask]]) -> Iterator[tuple[str, bool]]:
    """They run in a process of their own, so that their reading does not count as the players' delay."""
    print(f"{'':52}{'alone, ms':>10}{'visited, ms':>13}{'ratio':>7}")
    context = multiprocessing.get_context("fork")
    sessions = [club.member(ORGANISER, organiser=True).headers for _ in range(VISITORS)]
    for ask in (asks[0] for asks in routes if asks[0].method == "GET" and "/stream/" not in asks[0].route):
        alone = asyncio.run(median_delay_ms(club))
        ready, done = context.Barrier(VISITORS + 1), context.Event()
        crowd = context.Process(target=keep_reloading, args=(club.url, ask, sessions, ready, done), daemon=True)
        crowd.start()
        ready.wait(PATIENCE_SECONDS)
        visited = asyncio.run(median_delay_ms(club))
        done.set()
        crowd.join()
        if crowd.exitcode:
            raise SystemExit(f"A visitor of {ask.route} failed.")
        yield f"{ask.route:52}{alone:10.2f}{visited:13.2f}{visited / alone:7.2f}", visited / alone <= WORST_RATIO


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parts = {"holds": holds, "visitors": visitors}
    parser.add_argument("part", choices=parts)
    parser.add_argument("--only", type=re.compile, default="", help="a regular expression for the routes to measure")
    parser.add_argument("--inputs", type=re.compile, default="", help="one for the inputs besides the ordinary")
    options, misses = parser.parse_args(), 0
    with route_club() as club:
        club.furnish(club.member(ORGANISER, organiser=True))
        routes = [
            [ordinary, *(ask for ask in others if options.inputs.search(ask.input))]
            for ordinary, *others in walk(club.ids)
            if options.only.search(ordinary.route)
        ]
        for line, is_met in parts[options.part](club, routes):
            print(line if is_met else f"{line}  MISSED", flush=True)
            misses += not is_met
    raise SystemExit(f"{misses} missed the goal." if misses else 0)


if __name__ == "__main__":
    main()
