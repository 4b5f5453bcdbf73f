"""How long a player waits for the opponent's move in a watched game, against the same game unwatched.

The spectators run in a process of their own, so that their reading does not count as the players' delay.
"""

import argparse
import asyncio
import multiprocessing
import socket
import statistics
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.connection import Connection
from urllib.parse import urlsplit

import msgspec
from hosting import hall_for
from replay import Script, open_socket, percentile_ms, replay, report, scripts
from uvicorn.loops.auto import auto_loop_factory
from websockets.asyncio.client import ClientConnection, connect

SPARE_SECONDS = 120
SMALLEST_BUFFER = 1024


async def watch(spectator: ClientConnection, told_at: dict[int, list[float]]) -> None:
    while (told := msgspec.json.decode(await spectator.recv()))["type"] == "Moved":
        told_at[told["ply"]].append(time.perf_counter())


async def crowd(url: str, size: int, ready: Connection) -> list[float]:
    """Returns, for each move, the seconds from the first spectator told to the last."""
    spectators = [await open_socket(url) for _ in range(size)]
    ready.send(True)
    told_at: dict[int, list[float]] = defaultdict(list)
    await asyncio.gather(*(watch(spectator, told_at) for spectator in spectators))
    if any(len(instants) != size for instants in told_at.values()):
        raise SystemExit("A spectator missed a move.")
    return [instants[-1] - instants[0] for instants in told_at.values()]


def run_crowd(url: str, size: int, ready: Connection) -> list[float]:
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        return runner.run(crowd(url, size, ready))


async def stalled_spectator(url: str) -> ClientConnection:
    line, address = socket.socket(), urlsplit(url)
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, SMALLEST_BUFFER)
    line.connect((address.hostname, address.port))
    spectator = await connect(url.replace("http", "ws"), sock=line, ping_interval=None)
    spectator.transport.pause_reading()
    return spectator


async def one_game(script: Script, *, watchers: int = 0, stalled: bool = False) -> tuple[list[float], list[float]]:
    """The players' delays, and what `crowd` returns."""
    loop, (ready, tell_ready) = asyncio.get_running_loop(), multiprocessing.Pipe(duplex=False)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as elsewhere:
        async with asyncio.timeout(sum(script.thinking) + SPARE_SECONDS), hall_for(1) as hall:
            ((game, *sessions),) = await hall.start_games()
            url = f"{hall.url}/socket/game/{game}"
            white, black = [await open_socket(url, session) for session in sessions]
            watching = loop.run_in_executor(elsewhere, run_crowd, url, watchers, tell_ready)
            if not await asyncio.to_thread(ready.poll, SPARE_SECONDS / 2):
                raise SystemExit("The spectators could not connect.")
            sleeper = await stalled_spectator(url) if stalled else None
            delays, spreads = await replay(script, white, black), await watching
            if sleeper:
                sleeper.transport.abort()
            hall.check_stored(len(delays))
    return delays, spreads


async def compared(script: Script, watchers: int) -> dict[str, object]:
    alone, _ = await one_game(script)
    crowded, spreads = await one_game(script, watchers=watchers)
    stalled, _ = await one_game(script, stalled=True)
    figures: dict[str, object] = {"moves": len(alone), "spectators": watchers}
    for name, delays in {"unwatched": alone, "crowd": crowded, "stalled": stalled}.items():
        for percentile in 50, 95:
            figures[f"{name}_p{percentile}_ms"] = delay = percentile_ms(delays, percentile)
            if delays is not alone:
                figures[f"{name}_p{percentile}_ratio"] = round(delay / percentile_ms(alone, percentile), 2)
    return {**figures, "first_to_last_told_ms": round(statistics.median(spreads) * 1000)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spectators", type=int, default=1000)
    parser.add_argument("--plies", type=int, default=160, help="about how long the game is")
    parser.add_argument("--pace", type=float, default=0.25, help="seconds before each move, on average")
    parser.add_argument("--json", action="store_true", help="print the figures as one line of JSON")
    options = parser.parse_args()
    if options.spectators < 1 or options.plies < 4:
        parser.error("It takes at least one spectator and four plies.")
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        figures = runner.run(compared(scripts(1, options.plies, options.pace)[0], options.spectators))
    report(figures, as_json=options.json)


if __name__ == "__main__":
    main()
