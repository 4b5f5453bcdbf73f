"""The list of clubs, and one club's page."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from flagfall.club.accounts.service import Player
from flagfall.club.groups.access import runs
from flagfall.club.groups.clubs import Clubs, check_not_a_pupil
from flagfall.club.privacy.service import Privacy
from flagfall.club.settings.service import Settings
from flagfall.club.tournaments.service import Tournaments
from flagfall.web.server.fields import NOTHING_SENT, Fields, Sent
from flagfall.web.server.forms import IfRefused
from flagfall.web.server.render import page, see
from flagfall.web.server.site import SignedIn, Teacher, The, address_of, site_of

router = APIRouter(prefix="/clubs")


@router.get("")
async def clubs(clubs: The[Clubs], viewer: SignedIn, sent: Sent) -> Response:
    check_not_a_pupil(viewer)
    return await _show_all(clubs, viewer, sent)


@router.post("")
async def create(clubs: The[Clubs], by: Teacher, sent: Sent, if_refused: IfRefused) -> Response:
    if_refused(lambda: _show_all(clubs, by, sent))
    return see(f"/clubs/{(await clubs.create(by, sent['name'])).id}")


@router.post("/join")
async def join(request: Request, clubs: The[Clubs], player: SignedIn, sent: Sent, if_refused: IfRefused) -> Response:
    check_not_a_pupil(player)
    if_refused(lambda: _show_all(clubs, player, sent))
    return see(f"/clubs/{(await clubs.join(player, sent['code'], address_of(request))).id}")


@router.get("/{group}")
async def one_club(
    settings: The[Settings],
    tournaments: The[Tournaments],
    clubs: The[Clubs],
    privacy: The[Privacy],
    request: Request,
    viewer: SignedIn,
    group: str,
) -> Response:
    return await _show(settings, tournaments, clubs, privacy, request, viewer, group)


@router.post("/{group}/name")
async def rename(
    request: Request,
    settings: The[Settings],
    tournaments: The[Tournaments],
    clubs: The[Clubs],
    privacy: The[Privacy],
    by: SignedIn,
    group: str,
    sent: Sent,
    if_refused: IfRefused,
) -> Response:
    if_refused(lambda: _show(settings, tournaments, clubs, privacy, request, by, group, sent))
    await clubs.rename(by, group, sent["name"])
    return see(f"/clubs/{group}")


@router.post("/{group}/code")
async def replace_code(clubs: The[Clubs], by: SignedIn, group: str) -> Response:
    await clubs.replace_code(by, group)
    return see(f"/clubs/{group}")


@router.post("/{group}/remove")
async def remove(clubs: The[Clubs], by: SignedIn, group: str, sent: Sent) -> Response:
    await clubs.remove(by, group, sent["player"])
    return see(f"/clubs/{group}")


@router.post("/{group}/leave")
async def leave(clubs: The[Clubs], player: SignedIn, group: str) -> Response:
    await clubs.leave(player, group)
    return see("/clubs")


@router.post("/{group}/close")
async def close(clubs: The[Clubs], by: SignedIn, group: str) -> Response:
    await clubs.close(by, group)
    return see("/clubs")


async def _show_all(clubs: Clubs, viewer: Player, sent: Fields) -> Response:
    return page("groups/clubs.html", viewer, sent=sent, groups=await clubs.of(viewer))


async def _show(
    settings: Settings,
    tournaments: Tournaments,
    clubs: Clubs,
    privacy: Privacy,
    request: Request,
    viewer: Player,
    id: str,
    sent: Fields = NOTHING_SENT,
) -> Response:
    site = site_of(request)
    group = await clubs.find(viewer, id)
    members = await privacy.seen_by(viewer, await clubs.member_ids(viewer, id))
    current, finished = await tournaments.current(viewer, id), await tournaments.finished(viewer, id)
    return page(
        "groups/club.html",
        viewer,
        sent=sent,
        group=group,
        in_charge=runs(viewer, group) and group.is_open,
        members=sorted(members.values(), key=lambda player: player.name.casefold()),
        current=current,
        finished=finished,
        zone=(await settings.preferences()).zone,
        join_url=await site.join_url(),
    )
