"""Challenges, which the pages call invitations."""

import chess
from fastapi import APIRouter

from flagfall.bus.games import Abort
from flagfall.club import limits
from flagfall.game.invitation import Proposal, Status
from flagfall.refusal import NotFound, Refused
from flagfall.timing.control import TimeControl
from flagfall.web.api.access import Challenger, ChallengeReader
from flagfall.web.api.challenge_shapes import challenge
from flagfall.web.api.game_shapes import OK, Json
from flagfall.web.api.lacking import refuse_lacking
from flagfall.web.fields import Fields, Sent
from flagfall.web.pages.game_choices import colour_named
from flagfall.web.site import TheClub

router = APIRouter(prefix="/api/challenge")

LACKING = {"rules": None, "acceptByToken": None, "onlyIfOpponentFollowsMe": False}
NOT_NAMES = {
    "ai": "Flagfall does not support challenges to the AI. Challenge a house player by name: /house lists them.",
    "open": "Flagfall does not support open challenges. Challenge a player by name, or make a link at /invite.",
}
"""Routes of Lichess's that are also names, which a player may have."""


@router.get("")
async def mine(club: TheClub, player: ChallengeReader) -> Json:
    invitations = await club.friends.invitations.open_for(player)
    shapes = [await challenge(club, player, invitation) for invitation in invitations]
    return {direction: [one for one in shapes if one["direction"] == direction] for direction in ("in", "out")}


@router.post("/{name}")
async def create(club: TheClub, player: Challenger, name: str, sent: Sent) -> Json:
    try:
        invited = await club.friends.invitations.named(name, player)
    except NotFound as nobody:
        raise NotFound(NOT_NAMES.get(name, str(nobody))) from None
    if sent["level"]:
        raise Refused(NOT_NAMES["ai"])
    if sent["variant"] not in ("", "standard") or sent["fen"]:
        option = "fen" if sent["fen"] else "that variant"
        raise Refused(f"Flagfall does not support {option}: only standard chess from the starting position is played.")
    refuse_lacking(sent, LACKING)
    proposal = Proposal(_control(sent), colour_named(sent["color"] or "random"), sent.flag("rated"))
    return await challenge(club, player, await club.friends.invitations.invite(player, invited.id, proposal))


@router.post("/{id}/accept")
async def accept(club: TheClub, player: Challenger, id: str, sent: Sent) -> Json:
    if sent["color"]:
        colour = not (await club.friends.invitations.look(player, id)).inviter_is_white
        if colour_named(sent["color"]) not in (None, colour):
            raise Refused(f"The color is settled: you would play {chess.COLOR_NAMES[colour]}.")
    await club.friends.invitations.accept(player, id)
    return OK


@router.post("/{id}/decline")
async def decline(club: TheClub, player: Challenger, id: str, sent: Sent) -> Json:
    await club.friends.invitations.decline(player, id, sent["reason"].lower())
    return OK


@router.post("/{id}/cancel")
async def cancel(club: TheClub, player: Challenger, id: str) -> Json:
    """Once the challenge is accepted, it aborts the game, as on Lichess."""
    invitation = await club.friends.invitations.look(player, id)
    if invitation.status is Status.ACCEPTED:
        await club.bus.send(Abort(id, player.id))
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
