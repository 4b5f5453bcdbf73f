"""Things that go wrong with a real server's database. Each lasts as long as its `with`."""

import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest

from flagfall.infra.db.folder import FILE_NAME
from tests.support.server import until

ROOM_FOR_THE_LOG = 32 * 1024
"""SQLite writes further into its files than this."""


@contextmanager
def full_disk(server):
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("This system cannot limit the files of a running process.")
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (ROOM_FOR_THE_LOG, before[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, before)


@contextmanager
def locked_database(server):
    with closing(sqlite3.connect(server.data / FILE_NAME, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def moved_folder(server):
    elsewhere = server.data.rename(server.data.with_name("elsewhere"))
    yield
    elsewhere.rename(server.data)


def health(server):
    assert server.process.poll() is None, f"It exited with {server.process.returncode}: {server.errors}"
    return server.visitor().get("/healthz")


def recovered(server):
    return until(lambda: health(server).ok)
