"""Jobs for worker processes, which must be able to import them."""

import os
import time

import psutil

_hoarded = []


def die_once(marker):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return os.getpid()


def threads_around_numpy():
    before = psutil.Process().num_threads()
    import numpy

    numpy.ones((300, 300)) @ numpy.ones((300, 300))
    return before, psutil.Process().num_threads()


def die_each_time(tally):
    with tally.open("a") as file:
        file.write("x")
    os._exit(1)


def hoard(megabytes, seconds):
    _hoarded.append(b"x" * (megabytes << 20))
    time.sleep(seconds)
    return os.getpid()
