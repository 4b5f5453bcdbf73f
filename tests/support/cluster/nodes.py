"""Two real nodes of one club, and their NATS server."""

import json
from contextlib import ExitStack

import berserk
import psycopg
import requests

from tests.support.cluster.nats import Nats
from tests.support.server import Server, until


class Nodes:
    def __init__(self, database, folder):
        self.database, self._folder, self._stack = database, folder, ExitStack()

    def __enter__(self):
        with ExitStack() as stack:
            self.nats = Nats(self._folder)
            stack.callback(self.nats.stop)
            self.both = []
            for name in "one", "two":
                (self._folder / name).mkdir()
                node = Server(self._folder / name, "--nats", self.nats.url, database=self.database)
                self.both.append(stack.enter_context(node))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.__exit__(*error)

    def query(self, sql, *values):
        with psycopg.connect(self.database) as connection:
            return connection.execute(sql, values).fetchall()

    def owner_of(self, room):
        """The node with the lease. It holds until one of them joins again, since epochs go by the order of joining."""
        ((epoch,),) = until(lambda: self.query("SELECT epoch FROM leases WHERE room = %s", room))
        return self.both[self.query("SELECT epoch FROM nodes ORDER BY epoch").index((epoch,))]

    def other_than(self, node):
        return self.both[node is self.both[0]]

    def all_serving(self):
        return all(requests.get(f"{node.url}/healthz").ok for node in self.both)


def through(node, client):
    """The same player, talking to this node."""
    return berserk.Client(client.session, base_url=node.url)


def lines(node, client, path):
    """A stream that is open from now on."""
    reply = client.session.get(node.url + path, stream=True, timeout=30)
    return (json.loads(line) for line in reply.iter_lines(chunk_size=None) if line)


def first(stream, holds):
    return next(line for line in stream if holds(line))
