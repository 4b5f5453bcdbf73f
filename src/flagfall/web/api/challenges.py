"""Challenges, which the pages call invitations."""

from fastapi import APIRouter

from flagfall.club import limits
from flagfall.game.invitation import Proposal, Status
from flagfall.refusal import Refused
from flagfall.timing.control import TimeControl
from flagfall.web.api.challenge_shapes import challenge
from flagfall.web.api.game_shapes import OK, Json
from flagfall.web.fields import Fields, Sent
from flagfall.web.pages.game_choices import colour_named
from flagfall.web.site import Bearer, TheClub

router = APIRouter(prefix="/api/challenge")


@router.get("")
async def mine(club: TheClub, player: Bearer) -> Json:
    invitations = await club.friends.invitations.open_for(player)
    shapes = [await challenge(club, player, invitation) for invitation in invitations]
    return {direction: [one for one in shapes if one["direction"] == direction] for direction in ("in", "out")}


@router.post("/{name}")
async def create(club: TheClub, player: Bearer, name: str, sent: Sent) -> Json:
    if sent["variant"] not in ("", "standard") or sent["fen"]:
        raise Refused("Only standard chess from the starting position is played here.")
    proposal = Proposal(_control(sent), colour_named(sent["color"] or "random"), sent.flag("rated"))
    invited = await club.friends.invitations.named(name)
    return await challenge(club, player, await club.friends.invitations.invite(player, invited.id, proposal))


@router.post("/{id}/accept")
async def accept(club: TheClub, player: Bearer, id: str) -> Json:
    await club.friends.invitations.accept(player, id)
    return OK


@router.post("/{id}/decline")
async def decline(club: TheClub, player: Bearer, id: str) -> Json:
    """A `reason` is dropped, so that no text passes between players."""
    await club.friends.invitations.decline(player, id)
    return OK


@router.post("/{id}/cancel")
async def cancel(club: TheClub, player: Bearer, id: str) -> Json:
    """Once the challenge is accepted, it aborts the game, as on Lichess."""
    invitation = await club.friends.invitations.look(player, id)
    if invitation.status is Status.ACCEPTED:
        await club.games.abort(player, id)
    else:
        await club.friends.invitations.cancel(player, id)
    return OK


def _control(sent: Fields) -> TimeControl:
    has_clock = bool(sent["clock.limit"] or sent["clock.increment"])
    if has_clock == bool(sent["days"]):
        raise Refused("Give either clock.limit and clock.increment, in seconds, or days.")
    if not has_clock:
        return limits.correspondence_control(sent.number("days"))
    return limits.arena_control(sent.number("clock.limit") / 60, sent.number("clock.increment", default=0))
