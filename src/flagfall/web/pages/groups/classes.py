"""The list of classes, and one class's page."""

from fastapi import APIRouter
from starlette.responses import Response

from flagfall.club.arena_access import runs
from flagfall.club.class_list.reading import LARGEST_FILE_MB
from flagfall.club.groups.classes import MOST_PUPILS
from flagfall.club.people import Player
from flagfall.club.services import Club
from flagfall.refusal import Refused
from flagfall.web.fields import Fields, Sent
from flagfall.web.pages.groups.forms import NOTHING_SENT, form_page
from flagfall.web.render import see
from flagfall.web.site import SignedIn, Teacher, TheClub

router = APIRouter(prefix="/classes")


@router.get("")
async def classes(club: TheClub, viewer: SignedIn) -> Response:
    return await _show_all(club, viewer)


@router.post("")
async def create(club: TheClub, by: Teacher, sent: Sent) -> Response:
    try:
        return see(f"/classes/{(await club.groups.classes.create(by, sent['name'])).id}")
    except Refused as refusal:
        return await _show_all(club, by, sent, refusal)


@router.get("/{group}")
async def one_class(club: TheClub, viewer: SignedIn, group: str, saved: bool = False) -> Response:
    return await show_class(club, viewer, group, saved=saved)


@router.post("/{group}/settings")
async def settings(club: TheClub, by: SignedIn, group: str, sent: Sent) -> Response:
    switches = {name: sent.flag(name) for name in ("challenges", "house_games", "sound")}
    try:
        await club.groups.classes.rename(by, group, sent["name"])
        await club.groups.classes.set_switches(by, group, **switches)
    except Refused as refusal:
        return await show_class(club, by, group, sent, refusal)
    return see(f"/classes/{group}?saved=true")


@router.post("/{group}/close")
async def close(club: TheClub, by: SignedIn, group: str) -> Response:
    await club.groups.classes.close(by, group)
    return see("/classes")


async def _show_all(club: Club, viewer: Player, sent: Fields = NOTHING_SENT, error: Refused | None = None) -> Response:
    return form_page("classes", viewer, sent, error, groups=await club.groups.classes.of(viewer))


async def show_class(
    club: Club, viewer: Player, id: str, sent: Fields = NOTHING_SENT, error: Refused | None = None, saved: bool = False
) -> Response:
    group = await club.groups.classes.find(viewer, id)
    in_charge = runs(viewer, group) and group.is_open
    current, finished = await club.groups.classes.tournaments(viewer, group)
    return form_page(
        "class",
        viewer,
        sent,
        error,
        group=group,
        in_charge=in_charge,
        pupils=await club.groups.classes.pupils(viewer, id) if in_charge else [],
        current=current,
        finished=finished,
        zone=(await club.settings.preferences()).zone,
        saved=saved,
        most_pupils=MOST_PUPILS,
        largest_file_mb=LARGEST_FILE_MB,
    )
