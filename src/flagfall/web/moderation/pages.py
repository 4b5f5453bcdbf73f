"""The organiser's list of players, and what can be done about each."""

from collections.abc import Awaitable, Sequence

from fastapi import APIRouter, Request
from starlette.responses import Response

from flagfall.club.accounts.enrolment import FOUNDER
from flagfall.club.accounts.service import MOST_LISTED, Player
from flagfall.club.moderation.service import Role
from flagfall.club.services import Club
from flagfall.rules.refusal import Refused
from flagfall.web.server.errors import status_of
from flagfall.web.server.fields import Fields, Sent
from flagfall.web.server.render import page, see
from flagfall.web.server.site import Organiser, TheClub, proof_of, site_of

router = APIRouter(prefix="/organiser/players")


@router.get("")
async def players(club: TheClub, by: Organiser, name: str = "") -> Response:
    found = await club.people.search(by, name)
    no_code, cut = await club.people.why_no_code(by, [player.id for player in found]), len(found) == MOST_LISTED
    return page("moderation/players.html", by, players=found, no_code=no_code, name=name, cut=cut, now=club.now())


@router.get("/{player}")
async def manage(club: TheClub, by: Organiser, player: str, saved: bool = False) -> Response:
    return await _show(club, by, player, saved=saved)


@router.post("/{player}/code")
async def sign_in_code(request: Request, club: TheClub, by: Organiser, player: str, sent: Sent) -> Response:
    if question := await _ask_first(request, by, player, "code", sent):
        return question
    return await _show_code(request, by, *await club.people.sign_in_code(by, player), reset=False)


@router.post("/{player}/password")
async def reset_password(request: Request, club: TheClub, by: Organiser, player: str, sent: Sent) -> Response:
    if question := await _ask_first(request, by, player, "password", sent):
        return question
    return await _show_code(request, by, *await club.running.moderation.reset_password(by, player), reset=True)


@router.post("/{player}/role")
async def set_role(request: Request, club: TheClub, by: Organiser, player: str, sent: Sent) -> Response:
    if sent["role"] not in tuple(Role):
        raise Refused("Choose a role: player, teacher or organiser.")
    role = Role(sent["role"])
    classes = await club.running.moderation.classes_run_by(by, player) if role is Role.PLAYER else []
    if question := await _ask_first(request, by, player, "role", sent, classes):
        return question
    stepping_down = player == by.id and role is not Role.ORGANISER
    change = club.running.moderation.set_role(by, player, role)
    return await _try(club, by, player, change, then="/" if stepping_down else "")


@router.post("/{player}/name")
async def rename(club: TheClub, by: Organiser, player: str, sent: Sent) -> Response:
    return await _try(club, by, player, club.running.moderation.rename(by, player, sent["name"]), typed=sent["name"])


@router.post("/{player}/suspension")
async def suspend(request: Request, club: TheClub, by: Organiser, player: str, sent: Sent) -> Response:
    moderation = club.running.moderation
    if not sent.flag("suspended", default=True):
        return await _try(club, by, player, moderation.lift_suspension(by, player))
    classes = await moderation.classes_run_by(by, player)
    if classes and (question := await _ask_first(request, by, player, "suspension", sent, classes)):
        return question
    return await _try(club, by, player, moderation.suspend(by, player))


async def _ask_first(
    request: Request, by: Player, id: str, step: str, sent: Fields, classes: Sequence[str] = ()
) -> Response | None:
    """Returns the page that asks for a password, or about `classes` losing their teacher, until both are answered."""
    club, proof = site_of(request).club, proof_of(request, sent["password"])
    player, error = await club.running.moderation.player(by, id), None
    needs_proof = not await club.sign_in.is_recent(by, proof.session)
    if (sent.flag("sure") or not classes) and (proof.password or not needs_proof):
        try:
            if needs_proof:
                await club.sign_in.confirm(by, proof)
        except Refused as refusal:
            error = refusal
        else:
            return None
    status = status_of(error) if error else 403 if needs_proof else 200
    values = {"player": player, "step": step, "sent": sent, "classes": classes, "needs_proof": needs_proof}
    return page("moderation/confirm.html", by, status, error=error, **values)


async def _try(club: Club, by: Player, id: str, change: Awaitable[None], typed: str = "", then: str = "") -> Response:
    try:
        await change
    except Refused as refusal:
        return await _show(club, by, id, typed=typed, error=refusal)
    return see(then or f"/organiser/players/{id}?saved=true")


async def _show(
    club: Club, by: Player, id: str, *, saved: bool = False, typed: str = "", error: Refused | None = None
) -> Response:
    player = await club.running.moderation.player(by, id)
    return page(
        "moderation/player.html",
        by,
        status_of(error) if error else 200,
        player=player,
        is_founder=id == FOUNDER,
        why_no_code=(await club.people.why_no_code(by, [id])).get(id),
        saved=saved,
        typed=typed,
        error=error,
    )


async def _show_code(request: Request, by: Player, holder: Player, code: str, *, reset: bool) -> Response:
    join_url = await site_of(request).join_url()
    return page("accounts/code.html", by, holder=holder, code=code, reset=reset, join_url=join_url)
