"""The home page, the fair-play note, and "Play now"."""

from fastapi import APIRouter
from starlette.responses import Response

from flagfall.club.arenas.play_now import seat_pupil
from flagfall.club.arenas.service import play_now_arena
from flagfall.web.server.render import page, see
from flagfall.web.server.site import SignedIn, TheClub, Viewer

router = APIRouter()


@router.get("/")
async def home(club: TheClub, viewer: Viewer) -> Response:
    current = await club.arenas.current_as(viewer)
    open_to_me = await club.arenas.open_to(viewer, current) if viewer else []
    open_to_me = [view for view in open_to_me if viewer and viewer.id not in view.removed]
    schooling = await club.people.schooling(viewer)
    return page(
        "home/home.html",
        viewer,
        current=current,
        finished=await club.arenas.finished(viewer),
        friends=await club.friends.for_home(viewer) if viewer else None,
        schooling=schooling,
        open_to_me=open_to_me,
        target=play_now_arena(open_to_me, viewer) if viewer else None,
        preferences=await club.settings.preferences(),
        now=club.now(),
    )


@router.get("/fair-play")
async def fair_play(viewer: Viewer) -> Response:
    return page("home/fair_play.html", viewer)


@router.post("/play")
async def play_now(club: TheClub, player: SignedIn) -> Response:
    if player.is_pupil:
        return see(await seat_pupil(club, player))
    return see(f"/arena/{await club.arenas.play_now(player)}")
