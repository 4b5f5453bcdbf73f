import pytest

from flagfall.web.server.edge import connections
from flagfall.web.server.edge.limits import LARGEST_HEAD

pytestmark = pytest.mark.anyio


async def test_a_silent_connection_is_closed_and_a_slow_head_is_told_why(bench):
    bench = await bench()
    silent, slow, blank = await bench.call(), await bench.call(), await bench.call()
    slow.writer.write(b"GET / HTTP/1.1\r\n")
    assert await blank.ask() == 200
    blank.writer.write(b"\r\n")  # Which begins no request, yet cancels uvicorn's own timer.
    await bench.at(29)
    slow.writer.write(b"a: b\r\n")
    assert bench.connections == 3
    await bench.at(30)
    assert (await slow.reply(), "within 30 s" in slow.text) == (408, True)
    assert await silent.is_closed()
    assert bench.connections == 0


async def test_a_body_earns_time_as_it_comes(bench):
    bench = await bench()
    steady, stalled = await bench.call(), await bench.call()
    for caller in steady, stalled:
        caller.writer.write(b"POST /upload HTTP/1.1\r\nhost: a\r\ncontent-length: 81921\r\n\r\n" + bytes(81920))
    await bench.at(39)
    steady.writer.write(b"!")
    assert await steady.reply() == 200
    await bench.at(40)
    assert await stalled.reply() == 408
    assert await steady.ask() == 200


async def test_a_refused_body_leaves_no_connection_open_for_ever(bench):
    bench = await bench()
    caller = await bench.call()
    assert await caller.ask(method="POST", content_length=20_000) == 413
    caller.writer.write(bytes(20_000))
    await bench.at(30)
    assert await caller.is_closed()


async def test_whoever_stops_reading_is_cut_off_and_a_quiet_socket_is_not(bench):
    bench = await bench()
    deaf, quiet = await bench.call(), await bench.call()
    assert (await deaf.ask("/endless"), await quiet.upgrade()) == (200, 101)
    while not any(each.transport.get_write_buffer_size() for each in bench.server.server_state.connections):
        await bench.settle()
    for seconds in 100, 159:
        await bench.at(seconds)
    assert bench.connections == 2
    await bench.at(220)
    assert bench.connections == 1


@pytest.mark.parametrize("ending", [b"\r\n\r\n", b""])
async def test_a_large_head_is_refused_whether_or_not_it_ends(bench, ending):
    caller = await (await bench()).call()
    assert await caller.ask(padding="x" * (LARGEST_HEAD - 100)) == 200
    caller.writer.write(b"GET / HTTP/1.1\r\npadding: " + b"x" * LARGEST_HEAD + ending)
    assert (await caller.reply(), "65,536 bytes" in caller.text) == (431, True)


@pytest.mark.parametrize(("limit", "status"), [("connections", 503), ("open_by_address", 429)])
async def test_one_connection_too_many_is_told_so_until_another_closes(bench, monkeypatch, limit, status):
    monkeypatch.setattr(connections, "MOST_AWAITING_REFUSAL", 1)
    bench = await bench(**{limit: 2})
    first, second, third, fourth = [await bench.call() for _ in range(4)]
    assert await fourth.is_closed()
    assert (await third.ask(), third.headers["retry-after"], "2 connections" in third.text) == (status, "10", True)
    assert await second.ask() == 200
    first.writer.close()
    await bench.settle()
    assert await (await bench.call()).ask() == 200
