"""Signing up, signing in, switching player, and the password."""

import re
from collections.abc import Awaitable
from contextlib import suppress

from fastapi import APIRouter, Request
from starlette.responses import Response

from flagfall.club.people import Player
from flagfall.club.services import Club
from flagfall.refusal import Refused
from flagfall.timing.units import DAY, SECOND
from flagfall.web.errors import status_of
from flagfall.web.fields import Fields, Sent
from flagfall.web.render import FRAME, page, see
from flagfall.web.site import SESSION_COOKIE, TheClub, Viewer, address_of, site_of

router = APIRouter()

COOKIE_SECONDS = 365 * DAY // SECOND
OWN_PAGE = re.compile(r"(/[\w-]+)+(\?[\w=&-]+)?", re.ASCII)
"""Where signing in may lead. Nothing that a browser could take for another site matches."""


@router.get("/switch")
async def switch_player(club: TheClub, viewer: Viewer, sent: Sent) -> Response:
    if viewer:
        await club.people.leave(viewer)
    return await _switch_page(club, viewer, sent)


@router.post("/sign-up")
async def sign_up(request: Request, viewer: Viewer, sent: Sent) -> Response:
    return await _enter(request, viewer, sent, "new", signed_up(request, sent))


@router.post("/sign-in")
async def sign_in(request: Request, club: TheClub, viewer: Viewer, sent: Sent) -> Response:
    attempt = club.sign_in.with_password(sent["name"], sent["password"], address_of(request))
    return await _enter(request, viewer, sent, "password", attempt)


@router.post("/sign-in/code")
async def sign_in_with_code(request: Request, club: TheClub, viewer: Viewer, sent: Sent) -> Response:
    return await _enter(request, viewer, sent, "code", club.sign_in.with_code(sent["code"], address_of(request)))


@router.get("/organiser/enter")
async def organiser_link(request: Request, club: TheClub, viewer: Viewer, code: str = "") -> Response:
    try:
        session = await club.sign_in.with_code(code, address_of(request))
    except Refused as refusal:
        if viewer and viewer.is_organiser:
            return see("/organiser")
        message = "This link has been used, replaced by a newer one, or is more than a day old."
        return page("error.html", viewer, status_of(refusal), message=message, organiser_only=True)
    return await with_session(request, see("/organiser"), session)


@router.post("/sign-out")
async def sign_out(request: Request, club: TheClub) -> Response:
    await club.sign_in.sign_out(request.cookies.get(SESSION_COOKIE, ""))
    response = see("/")
    response.delete_cookie(SESSION_COOKIE, httponly=True)
    return response


async def signed_up(request: Request, sent: Fields) -> str:
    """Makes a player from a newcomer's fields, and returns their session."""
    sign_in, code = site_of(request).club.sign_in, sent["club_code"]
    # So that the form keeps it, on whichever page a refusal shows it again.
    FRAME.get({})["typed_club_code"] = code
    return await sign_in.sign_up(
        sent["name"], sent["strength"] or "casual", sent["password"], address_of(request), code
    )


async def _switch_page(
    club: Club, viewer: Player | None, sent: Fields, failed: str | None = None, error: Refused | None = None
) -> Response:
    status, is_pupil = status_of(error) if error else 200, (await club.people.schooling(viewer)).is_pupil
    return page("switch.html", viewer, status, sent=sent, failed=failed, error=error, is_pupil=is_pupil)


async def _enter(request: Request, viewer: Player | None, sent: Fields, form: str, attempt: Awaitable[str]) -> Response:
    club, arena = site_of(request).club, sent["arena"]
    try:
        session = await attempt
    except Refused as refusal:
        return await _switch_page(club, viewer, sent, form, refusal)
    if not (arena.isascii() and arena.isalnum()):
        return await with_session(request, see(sent["next"] if OWN_PAGE.fullmatch(sent["next"]) else "/"), session)
    if player := await club.sign_in.by_session(session):
        # They are signed in either way, and the arena's page says why if they cannot join.
        with suppress(Refused):
            await club.arenas.join(player, arena)
    return await with_session(request, see(f"/arena/{arena}"), session)


async def with_session(request: Request, response: Response, session: str) -> Response:
    if previous := request.cookies.get(SESSION_COOKIE):
        await site_of(request).club.sign_in.sign_out(previous)
    secure = request.url.scheme == "https"
    response.set_cookie(SESSION_COOKIE, session, COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure)
    return response
