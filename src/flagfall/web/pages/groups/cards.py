"""Sign-in cards: printing them, and the page that they lead to."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from flagfall.web.render import page
from flagfall.web.site import SignedIn, TheClub, Viewer, site_of

router = APIRouter()


@router.get("/classes/{group}/cards")
async def cards(request: Request, club: TheClub, by: SignedIn, group: str, pupil: str = "") -> Response:
    site, classes = site_of(request), club.groups.classes
    return page(
        "groups/cards.html",
        by,
        group=await classes.find(by, group),
        pupils=[await classes.pupil(by, group, pupil)] if pupil else await classes.pupils(by, group),
        join_url=await site.join_url(),
        local_only=site.network.is_local_only,
    )


@router.get("/card")
async def card(viewer: Viewer, code: str = "", arena: str = "") -> Response:
    """Scanning only fills the form in, so that a link cannot sign anybody in as somebody else."""
    return page("groups/card.html", viewer, code=code, arena=arena)
