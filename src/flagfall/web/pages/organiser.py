"""The organiser's page, with the form for a new arena."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from flagfall.club import limits
from flagfall.club.people import Player, check_organiser
from flagfall.refusal import Refused
from flagfall.verdict.timeout import Rules
from flagfall.web.errors import status_of
from flagfall.web.fields import Fields, Sent
from flagfall.web.pages.control_field import chosen_control, control_summary
from flagfall.web.pages.start_field import STARTS, chosen_start
from flagfall.web.render import page, see
from flagfall.web.site import Organiser, SignedIn, TheClub, site_of

router = APIRouter()

BLANK_FORM = {"length": 45, "start": 0, "house": "on", "rated": "on"}


@router.get("/organiser")
async def organiser_page(request: Request, by: SignedIn, tc: str = "5+3") -> Response:
    if by.may_teach and not by.is_organiser:
        return see("/classes/arena")
    check_organiser(by)
    return await _show(request, by, Fields({**BLANK_FORM, "tc": tc}))


@router.post("/organiser")
async def create_arena(request: Request, club: TheClub, organiser: Organiser, sent: Sent) -> Response:
    try:
        control, weekly = chosen_control(sent), sent.flag("weekly")
        length = limits.arena_length(sent.number("length", "Length"))
        start = chosen_start(sent, club.now(), (await club.settings.preferences()).zone)
        view = await club.arenas.create(
            organiser,
            sent["name"],
            control,
            length,
            start,
            rated=sent.flag("rated"),
            house=sent.flag("house"),
            timeout_rules=Rules.named(sent["timeout_rules"] or Rules.FIDE),
        )
    except Refused as refusal:
        return await _show(request, organiser, sent, refusal)
    if weekly:
        await club.running.weekly.repeat(organiser, view.plan.id)
    return see(f"/organiser/arena/{view.plan.id}")


async def _show(request: Request, organiser: Player, sent: Fields, error: Refused | None = None) -> Response:
    site = site_of(request)
    return page(
        "organiser/home.html",
        organiser,
        status_of(error) if error else 200,
        sent=sent,
        error=error,
        starts=STARTS,
        rule_sets=Rules,
        summary=control_summary(sent["tc"]),
        current=await site.club.arenas.current_as(organiser),
        repeating=await site.club.running.weekly.repeating(),
        preferences=await site.club.settings.preferences(),
        local_only=site.network.is_local_only,
        now=site.club.now(),
    )
