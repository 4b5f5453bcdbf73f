"""Who a request is taken to be from, and what one address may do."""

import json

import pytest

from flagfall.rules.refusal import Refused
from flagfall.web.server.edge.limits import counted_as
from flagfall.web.server.edge.proxy import Proxy

pytestmark = pytest.mark.anyio

HERE, PUBLIC = ["127.0.0.1"], "https://chess.example.org"
FORWARDED = {"x_forwarded_for": "192.0.2.66, 198.51.100.7, 10.0.0.3", "x_forwarded_proto": "https"}


@pytest.mark.parametrize(
    ("proxy", "headers", "seen"),
    [
        ([], FORWARDED, "127.0.0.1 http://inner"),
        ([["10.0.0.0/8"], PUBLIC], FORWARDED, "127.0.0.1 http://inner"),
        ([HERE], FORWARDED, "10.0.0.3 https://inner"),
        ([[*HERE, "10.0.0.0/8"], "HTTPS://Chess.Example.org:443/"], FORWARDED, f"198.51.100.7 {PUBLIC}"),
        ([HERE, PUBLIC], {}, "127.0.0.1 http://inner"),
        ([[], PUBLIC], {"host": "chess.example.org"}, f"127.0.0.1 {PUBLIC}"),
    ],
)
async def test_what_is_forwarded_is_believed_only_as_configured(bench, proxy, headers, seen):
    caller = await (await bench(*proxy)).call()
    assert (await caller.ask(**headers), caller.text) == (200, seen)


async def test_an_unknown_proxy_is_warned_of_once(bench, caplog):
    caller = await (await bench()).call()
    assert [await caller.ask(**FORWARDED) for _ in range(2)] == [200, 200]
    assert caplog.text.count("--trusted-proxy") == 1


async def test_forms_and_sockets_must_come_from_the_public_origin(bench):
    bench = await bench(HERE, PUBLIC)
    for origin, statuses in {
        PUBLIC: (200, 101),
        "http://chess.example.org": (403, 403),
        "https://inner": (403, 403),
    }.items():
        caller, headers = await bench.call(), {"origin": origin, **FORWARDED}
        assert (await caller.ask(method="POST", **headers), await caller.upgrade(**headers)) == statuses


@pytest.mark.parametrize(
    "options",
    [
        (["proxy"],),
        (["*"],),
        (["0.0.0.0/0"],),
        ([], "chess.org"),
        ([], f"{PUBLIC}/club"),
        ([], "http://a:b@c"),
        ([], ""),
    ],
)
def test_a_bad_option_is_refused_by_name(options):
    with pytest.raises(Refused, match="--trusted-proxy" if options[0] else "--public-url"):
        Proxy(*options)


def test_an_ipv6_subscriber_is_one_address():
    assert counted_as("2001:db8::1") == counted_as("2001:db8::ffff:2") != counted_as("2001:db8:0:1::1")
    assert counted_as("::ffff:192.0.2.1") == counted_as("192.0.2.1") != counted_as("::ffff:192.0.2.2")


async def test_each_address_has_its_own_rate_and_is_told_how_long_to_wait(bench):
    bench = await bench(HERE, requests_a_minute=2)
    caller, school = await bench.call(), {"x_forwarded_for": "192.0.2.1"}
    assert [await caller.ask(**school) for _ in range(2)] == [200, 200]
    bench.seconds = 15
    assert (await caller.ask(**school), caller.headers["retry-after"]) == (429, "45")
    assert "2 requests a minute" in json.loads(caller.text)["error"]
    assert (await caller.ask("/", **school), "<h1>" in caller.text) == (429, True)
    assert await (await bench.call()).upgrade(**school) == 429
    assert await caller.ask(x_forwarded_for="192.0.2.2") == 200
    bench.seconds = 60
    assert await caller.ask(**school) == 200


async def test_open_sockets_count_for_the_visitor_and_not_for_the_proxy(bench):
    bench = await bench(HERE, open_by_address=2)
    callers, school = [await bench.call() for _ in range(4)], {"x_forwarded_for": "192.0.2.1"}
    assert [await caller.upgrade(**school) for caller in callers[:3]] == [101, 101, 429]
    assert "2 requests, streams and sockets" in callers[2].text
    assert await callers[3].ask(x_forwarded_for="192.0.2.2") == 200
    callers[0].writer.close()
    await bench.settle()
    assert await callers[3].ask(**school) == 200
