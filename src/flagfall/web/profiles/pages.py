"""A player's profile, and the rating lists."""

from typing import Annotated

from fastapi import APIRouter, Query
from starlette.responses import Response

from flagfall.club.awards.badges import Badge
from flagfall.club.profiles.service import LISTS
from flagfall.rules.house.roster import BY_ID
from flagfall.web.archive.dates import days_in, written
from flagfall.web.profiles.rating_graph import Graph
from flagfall.web.server.render import page
from flagfall.web.server.site import TheClub, Viewer

router = APIRouter()


@router.get("/player/{id}")
async def profile_page(club: TheClub, viewer: Viewer, id: str) -> Response:
    profile = await club.looking_back.profiles.of(viewer, id)
    return page(
        "profiles/profile.html",
        viewer,
        profile=profile,
        player=profile.player,
        character=BY_ID.get(id),
        schooling=await club.people.schooling(viewer),
        lists=LISTS,
        graphs={which: Graph.of(closes) for which, closes in profile.histories.items() if closes},
        to_earn=[badge for badge in Badge if badge not in profile.badges],
        now=club.now(),
        day=days_in((await club.settings.preferences()).zone),
        written=written,
    )


@router.get("/ratings")
async def ratings_page(
    club: TheClub,
    viewer: Viewer,
    which: Annotated[str, Query(alias="list")] = "live",
    number: Annotated[int, Query(alias="page")] = 1,
) -> Response:
    found = await club.looking_back.profiles.rating_list(viewer, which, number)
    return page("profiles/ratings.html", viewer, found=found, which=which, lists=LISTS, now=club.now())
