"""The server's CPU time a move, against that of two relays or of another version, over real sockets on loopback.

All replay the same games at once. Flagfall runs as `flagfall serve`, with a real arena and durable storage. Its time
includes pairing, opening the games' sockets, results and ratings, and keeping each player's page socket up to date.
"""

import argparse
import asyncio
import gc
import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

import psutil
from hosting import Seats, cpu_seconds, hall_for, started
from replay import Script, open_socket, percentile_ms, replay, report, scripts
from uvicorn.loops.auto import auto_loop_factory

SPARE_SECONDS = 120
SAMPLE_SECONDS = 0.25
SCALE = 10
RELAY_FIGURES = ("cpu_us_a_move", "p50_ms", "p99_ms")
PYTHON = ".venv/bin/python"


@dataclass(frozen=True)
class Run:
    games: int
    cpu_seconds: float
    seconds: float
    playing_seconds: float
    """From the first move on."""
    playing_cpu_seconds: float
    delays: list[float]
    memory: list[int]
    """Samples of the main process's resident bytes. The first is from before there were games."""

    @property
    def cpu_us_a_move(self) -> float:
        return self.cpu_seconds / len(self.delays) * 1e6

    def figures(self) -> dict[str, float]:
        return {
            "games": self.games,
            "moves": len(self.delays),
            "moves_a_second": round(len(self.delays) / self.seconds),
            "moves_a_second_in_play": round(len(self.delays) / self.playing_seconds),
            "cores_busy_in_play": round(self.playing_cpu_seconds / self.playing_seconds, 2),
            "cpu_us_a_move": round(self.cpu_us_a_move),
            "p50_ms": percentile_ms(self.delays, 50),
            "p99_ms": percentile_ms(self.delays, 99),
            "memory_mb": round(max(self.memory) / 1e6),
            "kb_a_game": round((max(self.memory) - self.memory[0]) / self.games / 1e3),
        }


async def measured(
    server: psutil.Process, url: str, start_games: Callable[[], Awaitable[list[Seats]]], played: list[Script]
) -> Run:
    memory = [server.memory_info().rss]

    async def sample_memory() -> None:
        while True:
            await asyncio.sleep(SAMPLE_SECONDS)
            memory.append(server.memory_info().rss)

    sampling = asyncio.create_task(sample_memory())
    gc.disable()  # This process's pauses would count as the server's delay.
    cpu, began = cpu_seconds(server), time.perf_counter()
    seats = await start_games()
    pairs = [[await open_socket(f"{url}/socket/game/{game}", session) for session in both] for game, *both in seats]
    cpu_seated, seated = cpu_seconds(server), time.perf_counter()
    games = await asyncio.gather(*(replay(script, *pair) for script, pair in zip(played, pairs, strict=True)))
    cpu_ended, ended = cpu_seconds(server), time.perf_counter()
    gc.enable()
    sampling.cancel()
    delays = [delay for game in games for delay in game]
    return Run(len(played), cpu_ended - cpu, ended - began, ended - seated, cpu_ended - cpu_seated, delays, memory)


def patience(played: list[Script]) -> asyncio.Timeout:
    return asyncio.timeout(max(sum(script.thinking) for script in played) + SPARE_SECONDS + len(played))


async def run_relay(program: str, played: list[Script]) -> Run:
    async def start_games() -> list[Seats]:
        return [Seats(str(game)) for game in range(len(played))]

    with started(str(Path(__file__).with_name(program))) as (server, url):
        async with patience(played):
            await (await open_socket(f"{url}/ready")).close()
            return await measured(server, url, start_games, played)


async def run_flagfall(played: list[Script]) -> Run:
    async with patience(played), hall_for(len(played)) as hall:
        run = await measured(hall.server, hall.url, hall.start_games, played)
        hall.check_stored(len(run.delays))
    return run


def run_other_version(checkout: Path, arguments: list[str]) -> float:
    """Its CPU time a move. Its own benchmark measures it, because only that can fill a club in its storage format."""
    # A copy, so that both versions write to the same disk, and nothing is written in the other checkout.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as folder:
        for file in checkout.glob("benchmarks/*.py"):
            shutil.copy(file, folder)
        command = [str(checkout / PYTHON), str(Path(folder, "moves.py")), "--json", "--rounds=1", *arguments]
        return float(json.loads(subprocess.check_output(command))["cpu_us_a_move"])


async def one_round(played: list[Script]) -> dict[str, float]:
    relay, floor = await run_relay("relay.py", played), await run_relay("floor_relay.py", played)
    flagfall = await run_flagfall(played)
    return {
        **flagfall.figures(),
        **{f"relay_{name}": relay.figures()[name] for name in RELAY_FIGURES},
        **{f"floor_{name}": floor.figures()[name] for name in RELAY_FIGURES},
        "cpu_ratio": round(flagfall.cpu_us_a_move / relay.cpu_us_a_move, 2),
        "floor_ratio": round(flagfall.cpu_us_a_move / floor.cpu_us_a_move, 2),
    }


def median_of(rounds: list[dict[str, float]], *ratios: str) -> dict[str, object]:
    """Each ratio's median and all its values, with the other figures of the round that has the first one's median."""
    middle = len(rounds) // 2
    figures: dict[str, object] = dict(sorted(rounds, key=lambda each: each[ratios[0]])[middle])
    for ratio in ratios:
        values = sorted(each[ratio] for each in rounds)
        figures |= {ratio: values[middle], f"{ratio}s": values}
    return figures


async def against_the_relays(played: list[Script], count: int) -> dict[str, object]:
    return median_of([await one_round(played) for _ in range(count)], "floor_ratio", "cpu_ratio")


async def against_a_version(played: list[Script], count: int, run_other: Callable[[], float]) -> dict[str, object]:
    rounds = []
    for number in range(count):
        # They take turns to go first, so that a machine whose speed drifts favours neither.
        if number % 2:
            ours, other = await run_flagfall(played), run_other()
        else:
            other, ours = run_other(), await run_flagfall(played)
        ratio = round(ours.cpu_us_a_move / other, 2)
        rounds.append({**ours.figures(), "other_cpu_us_a_move": other, "version_ratio": ratio})
    return median_of(rounds, "version_ratio")


async def at_two_sizes(played: list[Script]) -> dict[str, object]:
    few, many = await run_flagfall(played[: len(played) // SCALE]), await run_flagfall(played)
    both = {name: [value, many.figures()[name]] for name, value in few.figures().items()}
    return {**both, "scale_ratio": round(many.cpu_us_a_move / few.cpu_us_a_move, 2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--plies", type=int, default=80, help="the length of a game, on average")
    parser.add_argument("--pace", type=float, help="seconds before each move, on average (0: flat out)")
    parser.add_argument("--rounds", type=int, default=7, help="the round with the median ratio is reported")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--against", type=Path, metavar="CHECKOUT", help="compare with the version that is installed in its .venv"
    )
    instead.add_argument(
        "--scale", action="store_true", help=f"compare with {SCALE} times the games, not with the relays, at pace 1"
    )
    parser.add_argument("--json", action="store_true", help="print the figures as one line of JSON")
    options = parser.parse_args()
    if min(options.games, options.rounds) < 1 or options.plies < 4:
        parser.error("It takes at least one game, one round and four plies.")
    if options.against and not all((options.against / each).exists() for each in (PYTHON, "benchmarks/moves.py")):
        parser.error(f"{options.against} must be a checkout of Flagfall with {PYTHON}.")
    pace = float(options.scale) if options.pace is None else options.pace
    played = scripts(options.games * (SCALE if options.scale else 1), options.plies, pace)
    if options.against:
        same_games = [f"--games={options.games}", f"--plies={options.plies}", f"--pace={pace}"]
        comparison = against_a_version(played, options.rounds, lambda: run_other_version(options.against, same_games))
    else:
        comparison = at_two_sizes(played) if options.scale else against_the_relays(played, options.rounds)
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        figures = runner.run(comparison)
    report(figures, as_json=options.json)


if __name__ == "__main__":
    main()
