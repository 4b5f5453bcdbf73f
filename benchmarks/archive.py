"""How the archive, a profile and the rating list slow down from 1,000 stored games to 100,000.

Each page is fetched over loopback from two real `flagfall serve` processes in turn, one for each size of club. The
figure is the server's CPU time a page, which other work on the machine disturbs less than it does the wait.
"""

import argparse
import json
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import psutil
import requests
from history import History, fill
from hosting import started

from flagfall.cli.folder import changing, opened_club
from flagfall.club.accounts import enrolment
from flagfall.infra.rooms.timekeeper import wall_ms

SMALL = 1_000
CLUBS = {"open": 0.0, "mostly hidden": 0.8, "all hidden": 1.0}
"""The share of people who hide their games."""


def pages(history: History) -> dict[str, str]:
    return {
        "archive": "/archive",
        "archive, deep": f"/archive?before={history.ended_at(history.games // 2)}-0",
        "archive, player": "/archive?id=house-owl",
        "archive, rapid draws": "/archive?speed=rapid&result=draw",
        "archive, arena": f"/archive?arena={history.arenas[0]}",
        "archive, no match": "/archive?rated=no&result=draw",
        "profile": "/player/house-owl",
        "rating list": "/ratings",
    }


@dataclass(frozen=True)
class Running:
    server: psutil.Process
    url: str
    session: str
    paths: dict[str, str]

    def fetch(self, page: str) -> None:
        requests.get(self.url + self.paths[page], cookies={"flagfall": self.session}, timeout=60).raise_for_status()

    def cpu_ms(self) -> float:
        times = self.server.cpu_times()
        return (times.user + times.system) * 1000


def run_club(stack: ExitStack, games: int, hidden: float) -> Running:
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    with opened_club(Path(folder)) as engine:
        history = fill(engine, games, hidden=hidden)
        with changing(engine) as connection:
            # Signed in, and with no games of their own: the longest way through the privacy gate.
            reader = enrolment.enrol(connection, "Reader", "casual", wall_ms())
            session = enrolment.open_session(connection, reader.id, wall_ms())
    server, url = stack.enter_context(started("-m", "flagfall", "serve", "--data", folder, "--port", "0"))
    return Running(server, url, session, pages(history))


def measure(games: int, hidden: float, rounds: int) -> dict[str, dict[str, float]]:
    with ExitStack() as stack:
        clubs, figures = [run_club(stack, size, hidden) for size in (SMALL, games)], {}
        for page in clubs[0].paths:
            for club in clubs:
                club.fetch(page)
            before = [club.cpu_ms() for club in clubs]
            for club in clubs * rounds:
                club.fetch(page)
            small, large = ((club.cpu_ms() - was) / rounds for club, was in zip(clubs, before, strict=True))
            figures[page] = {"small_ms": round(small, 1), "large_ms": round(large, 1), "ratio": round(large / small, 2)}
        return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.games < SMALL or options.rounds < 10:
        parser.error(f"It needs at least {SMALL} games and 10 rounds, since CPU time comes in steps.")
    for club, hidden in CLUBS.items():
        for page, figures in measure(options.games, hidden, options.rounds).items():
            text = "{:14} {:22} {small_ms:6.1f} ms {large_ms:6.1f} ms {ratio:5.2f}".format(club, page, **figures)
            print(json.dumps({"club": club, "page": page, **figures}) if options.json else text, flush=True)


if __name__ == "__main__":
    main()
