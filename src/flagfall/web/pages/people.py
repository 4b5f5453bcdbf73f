"""The organiser's list of players, and their sign-in codes."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from flagfall.club.people import MOST_LISTED
from flagfall.web.render import page
from flagfall.web.site import SignedIn, TheClub, site_of

router = APIRouter()


@router.get("/organiser/players")
async def players(club: TheClub, by: SignedIn, name: str = "") -> Response:
    found = await club.people.search(by, name)
    return page("organiser/players.html", by, players=found, name=name, cut=len(found) == MOST_LISTED, now=club.now())


@router.post("/organiser/players/{player}/code")
async def sign_in_code(request: Request, club: TheClub, by: SignedIn, player: str) -> Response:
    holder, code = await club.people.sign_in_code(by, player)
    return page("organiser/code.html", by, holder=holder, code=code, join_url=await site_of(request).join_url())
