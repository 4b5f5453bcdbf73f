"""Other players: their ratings, and which bots can be challenged now."""

from typing import Annotated

from fastapi import APIRouter, Path, Request
from starlette.responses import Response

from flagfall.club.profiles import LISTS
from flagfall.refusal import Refused
from flagfall.web.api.game_shapes import Json, user
from flagfall.web.api.streams import NDJSON, line
from flagfall.web.api.user_shapes import CORRESPONDENCE, LIVE_PERFS, accounts
from flagfall.web.fields import Sent, listed, listed_in_body
from flagfall.web.site import OptionalBearer, TheClub

router = APIRouter(prefix="/api")

MOST_NAMES = 100
MOST_LEADERS = 200


@router.get("/user/{name}")
async def show(club: TheClub, viewer: OptionalBearer, name: str) -> Json:
    (account,) = await accounts(club, viewer, [await club.looking_back.archive.player(viewer, name)])
    return account


@router.post("/users")
async def show_many(request: Request, club: TheClub, viewer: OptionalBearer) -> list[Json]:
    names = await listed_in_body(request, "names", MOST_NAMES)
    return await accounts(club, viewer, await club.looking_back.directory.named(viewer, names))


@router.get("/users/status")
async def statuses(club: TheClub, viewer: OptionalBearer, sent: Sent) -> list[Json]:
    with_games = sent.flag("withGameIds")
    return [
        {
            **user(found.player),
            **({"online": True} if found.online else {}),
            **({"playing": True} if found.game else {}),
            **({"playingId": found.game} if found.game and with_games else {}),
        }
        for found in await club.looking_back.directory.whereabouts(viewer, listed(sent["ids"], "ids", MOST_NAMES))
    ]


@router.get("/bot/online")
async def online_bots(club: TheClub, viewer: OptionalBearer, sent: Sent) -> Response:
    bots = (await club.looking_back.directory.online_bots(viewer))[: sent.whole("nb")]
    return Response(b"".join(map(line, await accounts(club, viewer, bots))), media_type=NDJSON)


@router.get("/user/{name}/rating-history")
async def rating_history(club: TheClub, viewer: OptionalBearer, name: str) -> list[Json]:
    """The points of the profile's graphs. Lichess counts months from 0."""
    player = await club.looking_back.archive.player(viewer, name)
    histories = (await club.looking_back.profiles.of(viewer, player.id)).histories
    return [
        {"name": label, "points": [[c.day.year, c.day.month - 1, c.day.day, c.rating] for c in histories.get(key, ())]}
        for key, label in LISTS.items()
    ]


@router.get("/player/top/{nb}/{perf}")
async def leaders(
    club: TheClub, viewer: OptionalBearer, nb: Annotated[int, Path(ge=1, le=MOST_LEADERS)], perf: str
) -> Json:
    if perf not in (*LIVE_PERFS, CORRESPONDENCE):
        raise Refused(f"Flagfall has ratings only for: {', '.join(LIVE_PERFS)} and {CORRESPONDENCE}.")
    which, profiles = CORRESPONDENCE if perf == CORRESPONDENCE else "live", club.looking_back.profiles
    found = await profiles.rating_list(viewer, which)
    rows = list(found.rows)
    while len(rows) < nb and found.page < found.pages:
        found = await profiles.rating_list(viewer, which, found.page + 1)
        rows += found.rows
    return {
        "users": [
            {**user(player, "username"), "house": player.is_house, "perfs": {perf: {"rating": rating.shown}}}
            for _, player, rating in rows[:nb]
        ]
    }
