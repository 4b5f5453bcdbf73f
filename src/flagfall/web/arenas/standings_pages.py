"""An arena's standings, on paper and in a spreadsheet."""

from fastapi import APIRouter
from starlette.responses import Response

from flagfall.web.server.render import page
from flagfall.web.server.site import SignedIn, TheClub

router = APIRouter()


@router.get("/organiser/arena/{arena}/standings")
async def to_print(club: TheClub, by: SignedIn, arena: str) -> Response:
    sheet, zone = await club.running.results(by, arena), (await club.settings.preferences()).zone
    return page("arenas/printed_standings.html", by, sheet=sheet, zone=zone)


@router.get("/organiser/arena/{arena}/standings.csv")
async def as_csv(club: TheClub, by: SignedIn, arena: str) -> Response:
    sheet = await club.running.results(by, arena)
    saved_as = f'attachment; filename="standings-{sheet.arena.plan.id}.csv"'
    return Response(sheet.csv(), media_type="text/csv", headers={"content-disposition": saved_as})
