"""The home page, the fair-play note, and "Play now"."""

from fastapi import APIRouter
from starlette.responses import Response

from flagfall.club.arenas.play_now import PupilSeats
from flagfall.club.arenas.service import Arenas, play_now_arena
from flagfall.club.groups.service import Groups
from flagfall.club.invitations.agenda import Agendas
from flagfall.club.settings.service import Settings
from flagfall.club.tournaments.service import Tournaments
from flagfall.infra.rooms.timekeeper import Timekeeper
from flagfall.web.server.render import page, see
from flagfall.web.server.site import SignedIn, The, Viewer

router = APIRouter()


@router.get("/")
async def home(
    settings: The[Settings],
    groups: The[Groups],
    tournaments: The[Tournaments],
    arenas: The[Arenas],
    agendas: The[Agendas],
    time: The[Timekeeper],
    viewer: Viewer,
) -> Response:
    open_to_me = await arenas.open_to(viewer, await arenas.current_as(viewer)) if viewer else []
    open_to_me = [view for view in open_to_me if viewer and viewer.id not in view.removed]
    permissions = await groups.permissions(viewer)
    return page(
        "home/home.html",
        viewer,
        current=await tournaments.current(viewer),
        finished=await arenas.finished(viewer),
        friends=await agendas.of(viewer) if viewer else None,
        permissions=permissions,
        open_to_me=open_to_me,
        target=play_now_arena(open_to_me, viewer) if viewer else None,
        preferences=await settings.preferences(),
        now=time.of_day(),
    )


@router.get("/fair-play")
async def fair_play(viewer: Viewer) -> Response:
    return page("home/fair_play.html", viewer)


@router.post("/play")
async def play_now(arenas: The[Arenas], pupil_seats: The[PupilSeats], player: SignedIn) -> Response:
    if player.is_pupil:
        return see(await pupil_seats.seat(player))
    return see(f"/arena/{await arenas.play_now(player)}")
