"""The limits that hold for every route. docs/running.md states them, and a test holds it to them."""

import ipaddress
from dataclasses import dataclass
from functools import lru_cache

from flagfall.i18n import many

LARGEST_HEAD = 64 * 1024
LONGEST_ADDRESS = 16 * 1024
MOST_HEADERS = 100
FREE_RELOADS, RELOAD_PAUSE_SECONDS, LONGEST_RELOAD_PAUSE_SECONDS = 20, 0.5, 4
IDLE_SECONDS = 5
ARRIVAL_SECONDS = 30
SLOWEST_BYTES_A_SECOND = 8 * 1024
LONGEST_ARRIVAL_SECONDS = 3600
UNREAD_SECONDS = 60
RETRY_SECONDS = 10
"""What Retry-After says when it depends on others closing their connections."""
SOCKET_MESSAGES, SOCKET_SECONDS = 500, 10
TOO_MANY_MESSAGES = many(
    "A socket can send {count} messages in {seconds} s.", count=SOCKET_MESSAGES, seconds=SOCKET_SECONDS
)


@dataclass(frozen=True, slots=True)
class Limits:
    connections: int
    """In all. It is lowered where the system allows fewer open files."""
    open_by_address: int
    requests_a_minute: int


# A player holds two sockets, and a page is about ten requests.
CLUB = Limits(connections=50_000, open_by_address=12_000, requests_a_minute=60_000)
PUBLIC = Limits(connections=10_000, open_by_address=1_000, requests_a_minute=3_000)


@lru_cache(maxsize=4096)
def counted_as(host: str) -> str:
    """Who a limit takes this address for. One IPv6 subscriber has a whole /64 to choose from."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
