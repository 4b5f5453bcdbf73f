"""The organiser's page, with the form for a new arena."""

from datetime import datetime, tzinfo

from fastapi import APIRouter, Request
from starlette.responses import Response

from flagfall.club import limits
from flagfall.club.people import Player
from flagfall.refusal import Refused
from flagfall.timing.units import MINUTE, SECOND
from flagfall.verdict.timeout import Rules
from flagfall.web.errors import status_of
from flagfall.web.fields import Fields, Sent
from flagfall.web.pages.control_field import chosen_control, control_summary
from flagfall.web.render import page, see
from flagfall.web.site import Organiser, TheClub, site_of

router = APIRouter()

BLANK_FORM = {"length": 45, "start": 0, "house": "on", "rated": "on"}
STARTS = {
    "0": "Now",
    "2": "In 2 minutes",
    "5": "In 5 minutes",
    "10": "In 10 minutes",
    "15": "In 15 minutes",
    "set": "At a set time",
}


@router.get("/organiser")
async def organiser_page(request: Request, organiser: Organiser, tc: str = "5+3") -> Response:
    return await _show(request, organiser, Fields({**BLANK_FORM, "tc": tc}))


@router.post("/organiser")
async def create_arena(request: Request, club: TheClub, organiser: Organiser, sent: Sent) -> Response:
    try:
        control = chosen_control(sent)
        length = limits.arena_length(sent.number("length", "Length"))
        start = _start(sent, club.now(), (await club.settings.preferences()).zone)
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
    return see(f"/organiser/arena/{view.plan.id}")


def _start(sent: Fields, now: int, zone: tzinfo) -> int:
    if sent["start"] not in STARTS:
        raise Refused("Choose when the arena starts.")
    if sent["start"] != "set":
        return now + int(sent["start"]) * MINUTE
    try:
        return round(datetime.fromisoformat(sent["start_at"]).replace(tzinfo=zone).timestamp() * SECOND)
    except (ValueError, OverflowError):
        raise Refused("Give the day and the time of the start.") from None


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
        preferences=await site.club.settings.preferences(),
        local_only=site.network.is_local_only,
        now=site.club.now(),
    )
