"""Starting and stopping an arena's weekly repeat."""

from fastapi import APIRouter
from starlette.responses import Response

from flagfall.web.server.fields import Sent
from flagfall.web.server.render import page, see
from flagfall.web.server.site import SignedIn, TheClub

router = APIRouter()


@router.get("/organiser/arena/{arena}/weekly")
async def weekly(club: TheClub, by: SignedIn, arena: str, stopped: bool = False) -> Response:
    latest = await club.running.weekly.latest_with(by, arena)
    view, zone = await club.arenas.look(arena), (await club.settings.preferences()).zone
    return page("arenas/weekly.html", by, arena=view, latest=latest, stopped=stopped, zone=zone)


@router.post("/organiser/arena/{arena}/weekly")
async def repeat(club: TheClub, by: SignedIn, arena: str, sent: Sent) -> Response:
    if sent.flag("weekly", default=True):
        await club.running.weekly.repeat(by, arena)
        return see(f"/organiser/arena/{arena}/weekly")
    latest = await club.running.weekly.latest_with(by, arena)
    await club.running.weekly.stop(by, arena)
    return see(f"/organiser/arena/{latest.arena_id if latest else arena}/weekly?stopped=true")
