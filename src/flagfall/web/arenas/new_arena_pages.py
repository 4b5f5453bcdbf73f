"""Where a teacher makes a tournament for a class or a club, or an arena for everybody."""

from fastapi import APIRouter
from starlette.responses import Response

from flagfall.club.accounts.service import Player
from flagfall.club.services import Club
from flagfall.rules.refusal import Refused
from flagfall.web.arenas.form import BLANK_FORM, create_from, form_values
from flagfall.web.groups.forms import form_page
from flagfall.web.server.fields import Fields, Sent
from flagfall.web.server.render import see
from flagfall.web.server.site import Teacher, TheClub

router = APIRouter()


@router.get("/new-arena")
async def new_arena(club: TheClub, by: Teacher, sent: Sent) -> Response:
    return await _show(club, by, Fields({**BLANK_FORM, **sent.values}))


@router.post("/new-arena")
async def create(club: TheClub, by: Teacher, sent: Sent) -> Response:
    try:
        return see(f"/organiser/arena/{await create_from(club, by, sent)}")
    except Refused as refusal:
        return await _show(club, by, sent, refusal)


async def _show(club: Club, by: Player, sent: Fields, error: Refused | None = None) -> Response:
    group = await club.groups.run_by(by, sent["group"]) if sent["group"] else None
    return form_page("new_arena", by, sent, error, group=group, **await form_values(club, sent))
