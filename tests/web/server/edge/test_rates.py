import asyncio
import json
import time
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from flagfall.club.accounts import guess_limit, sign_in
from flagfall.club.accounts.guess_limit import WRONG_BY_ADDRESS, GuessLimit
from flagfall.club.flag_fall import service as flag_fall_service
from flagfall.club.games import greetings, single_games
from flagfall.club.invitations import service as invitation_service
from flagfall.club.privacy import choices, personal_data
from flagfall.i18n import verbatim
from flagfall.infra.bus.inbox import CAPACITY
from flagfall.rules.refusal import Refused, TooOften, Unavailable
from flagfall.web.server import body_limits, field_parsing, uvicorn_setup
from flagfall.web.server.edge import limits
from flagfall.web.server.edge.message_limit import MessageLimit
from flagfall.web.server.sockets.direct_socket import MOST_UNREAD_BYTES

pytestmark = pytest.mark.anyio


async def attempt(guessing, error=None):
    async with guessing.one_from("school"):
        await asyncio.sleep(0)
        if error:
            raise error


async def test_a_school_signs_in_all_at_once_with_typos_and_through_an_outage():
    guessing = GuessLimit(verbatim("At most 300 in a minute."), lambda: 0)
    errors = [
        None,
        None,
        None,
        Refused(verbatim("No.")),
        Unavailable(verbatim("No.")),
        Unavailable(verbatim("No.")),
    ] * 250
    assert await asyncio.gather(*(attempt(guessing, error) for error in errors), return_exceptions=True) == errors


async def test_guesses_made_all_at_once_are_limited_for_a_minute():
    now = 0
    guessing = GuessLimit(verbatim("At most 300 in a minute."), lambda: now)
    outcomes = await asyncio.gather(
        *(attempt(guessing, Refused(verbatim("No."))) for _ in range(1000)), return_exceptions=True
    )
    assert sum(not isinstance(each, TooOften) for each in outcomes) == WRONG_BY_ADDRESS
    now = 59_001
    with pytest.raises(TooOften, match="300 in a minute") as refusal:
        await attempt(guessing)
    assert refusal.value.wait_seconds == 1
    now = 60_000
    await attempt(guessing)


def test_a_flood_is_measured_from_the_last_look():
    times = iter([0, 10_000, 25_000, 34_999])
    flood = MessageLimit(lambda: next(times))
    assert [flood.is_under_way() for _ in range(3)] == [False, False, True]


def test_a_socket_that_floods_is_told_why_and_closed(shared_server):
    host, friend = shared_server.client("Host"), shared_server.client("Friend")
    game = host.challenges.create("Friend", rated=False, clock_limit=180, clock_increment=2)["id"]
    friend.challenges.accept(game)
    for path in "/socket/page", f"/socket/game/{game}":
        heard = []
        with shared_server.visitor().socket(path, max_queue=None) as socket, pytest.raises(ConnectionClosed):
            for _ in range(limits.SOCKET_MESSAGES):
                socket.send("ping")
            while True:
                heard.append(json.loads(socket.recv(10)))
        assert heard[-1] == {"type": "Refused", "message": "A socket can send 500 messages in 10 s."}


def test_a_form_that_is_refused_says_when_to_try_again(shared_server):
    visitor = shared_server.player("Guarded", password="open sesame")
    began = time.monotonic()
    *_, reply = (visitor.post("/sign-in", {"name": "Guarded", "password": "guess"}) for _ in range(11))
    assert (reply.status_code, "10 in a minute" in reply.text) == (429, True)
    # It is what remains of the minute that began with the first guess.
    assert 60 - (time.monotonic() - began) <= int(reply.headers["retry-after"]) <= 60


def test_the_manual_states_the_limits_that_hold():
    manual = (Path(__file__).parents[4] / "docs" / "running.md").read_text(encoding="utf-8")
    club, public = limits.CLUB, limits.PUBLIC
    for row in (
        f"included | {club.requests_a_minute:,} a minute; tools only, {public.requests_a_minute:,} |",
        f"an address | {club.open_by_address:,}; tools only, {public.open_by_address:,} |",
        f"in all | {club.connections:,}; tools only, {public.connections:,}.",
        f"headers | {limits.LARGEST_HEAD // 1024} KiB, and {limits.MOST_HEADERS} headers",
        f"being made | {limits.FREE_RELOADS} | Each waits {limits.RELOAD_PAUSE_SECONDS} s",
        f"after the last one, and at most {limits.LONGEST_RELOAD_PAUSE_SECONDS} s",
        f"address alone | {limits.LONGEST_ADDRESS // 1024} KiB",
        f"JSON body | {field_parsing.MOST_FIELDS}. In a body, a name has at most {field_parsing.LONGEST_NAME} char",
        f"JSON nests at most {field_parsing.DEEPEST_JSON} deep",
        f"body | {body_limits.LARGEST_BODY // 1024} KiB",
        f"arrive | {limits.ARRIVAL_SECONDS} s, and 1 s more for each {limits.SLOWEST_BYTES_A_SECOND // 1024} KiB",
        f"{limits.IDLE_SECONDS} s after a reply",
        f"waits for it | {limits.UNREAD_SECONDS} s, {MOST_UNREAD_BYTES // 1024} KiB on a socket, or {CAPACITY} mes",
        f"Pinged every {uvicorn_setup.PING_SECONDS} s",
        f"message | {uvicorn_setup.LARGEST_SOCKET_MESSAGE // 1024} KiB",
        f"socket | {limits.SOCKET_MESSAGES} in {limits.SOCKET_SECONDS} s",
        f"codes from an address | {guess_limit.WRONG_BY_ADDRESS} a minute",
        f"name | {sign_in.WRONG_GUESSES_BY_NAME} a minute",
        f"Sign-ups from an address | {sign_in.SIGN_UPS_BY_ADDRESS:,} a minute",
        *(
            f"{rate} a minute and {kind.most_waiting_each} waiting; {kind.most_waiting} waiting"
            for rate, kind in [
                (flag_fall_service.CHECKS_A_MINUTE, flag_fall_service.CHECKS),
                (flag_fall_service.LONGER_A_MINUTE, flag_fall_service.LONGER_SEARCHES),
            ]
        ),
        f"started by a player | {single_games.STARTS_A_MINUTE} a minute",
        f"Invitations sent by a player | {invitation_service.INVITATIONS_A_MINUTE} a minute",
        f"Greetings sent by a player | {greetings.GREETINGS_A_MINUTE} a minute",
        f"privacy | {choices.CHANGES_A_MINUTE} a minute",
        f"data | {personal_data.COPIES_A_MINUTE} a minute",
    ):
        assert row in manual
