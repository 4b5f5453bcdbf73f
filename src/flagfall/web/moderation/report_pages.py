"""The names that players have reported."""

from fastapi import APIRouter
from starlette.responses import Response

from flagfall.web.server.render import page, see
from flagfall.web.server.site import Organiser, TheClub

router = APIRouter()


@router.get("/organiser/reports")
async def reports(club: TheClub, by: Organiser) -> Response:
    zone = (await club.settings.preferences()).zone
    return page("moderation/reports.html", by, reported=await club.running.moderation.reported(by), zone=zone)


@router.post("/organiser/reports/{player}/dismiss")
async def dismiss(club: TheClub, by: Organiser, player: str) -> Response:
    await club.running.moderation.dismiss_reports(by, player)
    return see("/organiser/reports")
