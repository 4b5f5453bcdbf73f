"""An invitation's own page: its sender waits there, and a friend answers there."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from flagfall.club.accounts.service import Player
from flagfall.rules.refusal import Refused
from flagfall.web.accounts.sign_in_pages import signed_up, with_session
from flagfall.web.server.errors import status_of
from flagfall.web.server.fields import Fields, Sent
from flagfall.web.server.render import done, page, see
from flagfall.web.server.site import SignedIn, TheClub, Viewer, site_of

router = APIRouter(prefix="/invite/{id}")


@router.get("")
async def show(request: Request, viewer: Viewer, id: str) -> Response:
    return await _page(request, viewer, id, Fields({}))


@router.post("/accept")
async def accept(request: Request, club: TheClub, viewer: Viewer, id: str, sent: Sent) -> Response:
    """Somebody new is signed up on the way, and stays so even if the game is then refused."""
    session = None
    try:
        if viewer is None:
            (await club.friends.invitations.look(None, id)).check_open(club.now())
            session = await signed_up(request, sent)
            viewer = await club.sign_in.by_session(session)
        assert viewer
        await club.friends.invitations.accept(viewer, id)
        response: Response = see(f"/game/{id}")
    except Refused as refusal:
        response = await _page(request, viewer, id, sent, refusal)
    return await with_session(request, response, session) if session else response


@router.post("/decline")
async def decline(request: Request, club: TheClub, player: SignedIn, id: str) -> Response:
    await club.friends.invitations.decline(player, id)
    return done(request, "/games")


@router.post("/cancel")
async def cancel(request: Request, club: TheClub, player: SignedIn, id: str) -> Response:
    await club.friends.invitations.cancel(player, id)
    return done(request, "/games")


async def _page(
    request: Request, viewer: Player | None, id: str, sent: Fields, error: Refused | None = None
) -> Response:
    site = site_of(request)
    club, now = site.club, site.club.now()
    invitation = await club.friends.invitations.look(viewer, id)
    is_mine = viewer is not None and viewer.id == invitation.inviter
    other = invitation.invited if is_mine else invitation.inviter
    # An address that this device reached the club by will do for a friend too, unless it means "this computer".
    is_here = request.url.hostname in ("localhost", "127.0.0.1", "::1")
    address = await site.join_url() if is_here else str(request.base_url).rstrip("/")
    return page(
        "invitations/invitation.html",
        viewer,
        status_of(error) if error else 200,
        invitation=invitation,
        state=invitation.status_at(now),
        is_mine=is_mine,
        other=(await club.people.seen_by(viewer, [other]))[other] if other else None,
        other_is_here=other is not None and await club.friends.is_here(other),
        link=f"{address}/invite/{id}",
        local_only=is_here and site.network.is_local_only,
        now=now,
        sent=sent,
        error=error,
    )
