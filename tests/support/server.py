"""A real `flagfall serve` process on loopback, and ways to talk to it."""

import re
import time
from pathlib import Path

import berserk
import requests
from websockets.sync.client import connect

from flagfall.cli.folder import changing, opened_club
from flagfall.club.accounts.enrolment import issue_token
from flagfall.infra.rooms.timekeeper import wall_ms
from tests.support.processes import FLAGFALL, run, start


def until(condition, seconds=30):
    """Polls for a truthy value. The limit only stops a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


class Server:
    def __init__(self, folder: Path, *options, command=FLAGFALL, database=None):
        self.database, options = database, [*options, *(["--database", database] if database else [])]
        self.data, self.log = folder / "data", folder / "server.log"
        self.port, self._command, self._arguments = 0, command, ["serve", "--data", self.data, *options]
        self._errors = folder / "errors.log"
        self.start()

    def launch(self):
        arguments = [*self._arguments, "--port", self.port]
        self.process = start(arguments, self.log, self._errors, self._command, cwd=self.log.parent)

    def start(self):
        self.launch()
        until(lambda: "Ctrl+C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.errors
        self.link, self.url, self.port = re.search(r"((http://\S+:(\d+))/organiser\S+)", self.output).groups()
        assert requests.get(f"{self.url}/healthz").status_code == 200

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    @property
    def errors(self):
        return self._errors.read_text(encoding="utf-8")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.process.wait(20)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        try:
            self.stop()
        finally:
            self.kill()
        assert "Traceback" not in self.errors, self.errors

    def token(self, name, **flags):
        with opened_club(self.data, self.database) as engine, changing(engine) as connection:
            return issue_token(connection, name, wall_ms(), **flags)

    def client(self, name, **flags):
        session = berserk.TokenSession(self.token(name, **flags))
        client = berserk.Client(session, base_url=self.url)
        client.session = session
        return client

    def visitor(self):
        return Visitor(self.url)

    def player(self, name, **fields):
        visitor = self.visitor()
        assert visitor.post("/sign-up", {"name": name, **fields}).ok
        return visitor

    def organiser(self):
        visitor = self.visitor()
        where = ["--database", self.database] if self.database else ["--data", self.data]
        assert visitor.get(run("organiser-link", *where).stdout.strip()).ok
        return visitor


class Visitor(requests.Session):
    """A browser without a page: it keeps cookies, and takes paths."""

    def __init__(self, url):
        super().__init__()
        self.url = url
        # Looking for a proxy in the environment costs more than most requests do.
        self.trust_env = False

    def request(self, method, url, **options):
        return super().request(method, self.url + url if url.startswith("/") else url, timeout=30, **options)

    def socket(self, path, **options):
        cookies = {"Cookie": "; ".join(map("=".join, self.cookies.items()))} if self.cookies else {}
        address = self.url.replace("http", "ws") + path
        return connect(address, additional_headers=cookies, proxy=None, **{"origin": self.url, **options})
