"""A real PostgreSQL server on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

from flagfall.cli.folder import opened_club
from tests.support.programs import required
from tests.support.server import until

NEW_CLUB = "new_club"
MEMORY = Path("/dev/shm")
"""Each database is hundreds of files, which a disk is slow to make and remove."""


def _has_room(folder):
    return folder.is_dir() and shutil.disk_usage(folder).free > 2**30


class Postgres:
    def __init__(self):
        self._programs = Path(required("initdb")).resolve().parent
        # It refuses to run as root, and its own user cannot enter pytest's folders.
        self._user = "postgres" if os.geteuid() == 0 else None
        self._folder = Path(tempfile.mkdtemp(prefix="flagfall-postgres-", dir=MEMORY if _has_room(MEMORY) else None))
        if self._user:
            shutil.chown(self._folder, self._user)
        self._numbers = count()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        options = "--username=club", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"
        # Text is sorted as most servers sort it, which is not as SQLite does.
        options += "--locale-provider=icu", "--icu-locale=en"
        assert self._run("initdb", *options).wait() == 0, self._log()
        self.start()
        self._execute(f"CREATE DATABASE {NEW_CLUB}")
        with opened_club(self._folder, self._url(NEW_CLUB)):
            pass

    def url_of_new_database(self, *, empty=False, options=""):
        """Copying a new club is quicker than running the migrations for each test."""
        name = f"club_{next(self._numbers)}"
        self._execute(f"CREATE DATABASE {name} TEMPLATE {'template0' if empty else NEW_CLUB} {options}")
        return self._url(name)

    @contextmanager
    def new_database(self, **options):
        url = self.url_of_new_database(**options)
        yield url
        self._execute(f"DROP DATABASE {url.rpartition('/')[2]} (FORCE)")

    def start(self):
        # No test cuts the power, so nothing needs to reach the disk.
        self._process = self._run("postgres", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F")
        until(self._answers)

    def stop(self):
        """At once, as in a crash."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def close(self):
        self.stop()
        shutil.rmtree(self._folder)

    def _answers(self):
        assert self._process.poll() is None, self._log()
        try:
            self._execute("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True

    def _run(self, program, *options):
        with (self._folder / "log").open("a") as log:
            command = [self._programs / program, "-D", self._folder / "data", *options]
            return subprocess.Popen(command, user=self._user, cwd=self._folder, stdout=log, stderr=log)

    def _log(self):
        return (self._folder / "log").read_text()

    def _url(self, name):
        return f"postgresql://club@127.0.0.1:{self.port}/{name}"

    def _execute(self, statement):
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)
