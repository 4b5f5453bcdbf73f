"""Invitations in the shape of Lichess's challenges."""

import chess

from flagfall.club.people import Player
from flagfall.club.services import Club
from flagfall.game.invitation import DECLINE_REASONS, NO_REASON, Invitation, Status
from flagfall.timing.control import Kind, TimeControl
from flagfall.timing.units import DAY, SECOND
from flagfall.web.api.game_shapes import STANDARD, Json, perf, rating, speed, user

STATUSES = {Status.OPEN: "created", Status.ACCEPTED: "accepted", Status.DECLINED: "declined"}
EVENTS = {
    Status.OPEN: "challenge",
    Status.DECLINED: "challengeDeclined",
    Status.CANCELLED: "challengeCanceled",
    Status.EXPIRED: "challengeCanceled",
}
"""An acceptance is told by `gameStart`."""


async def challenge(club: Club, viewer: Player, invitation: Invitation, reason: str = NO_REASON) -> Json:
    people, proposal = await club.people.seen_by(viewer, invitation.people), invitation.proposal
    if proposal.is_correspondence:
        ratings = await club.friends.correspondence_ratings(invitation.people)
    else:
        ratings = {id: player.rating for id, player in people.items()}
    sides = {
        id: {**user(player), **rating(player, ratings[id].shown), "provisional": ratings[id].is_provisional(club.now())}
        for id, player in people.items()
    }
    declined = {"declineReason": DECLINE_REASONS[reason], "declineReasonKey": reason}
    return {
        "id": invitation.id,
        "url": f"/invite/{invitation.id}",
        "status": STATUSES.get(invitation.status, "canceled"),
        "challenger": sides[invitation.inviter],
        "destUser": sides[invitation.invited] if invitation.invited else None,
        "variant": STANDARD,
        "initialFen": "startpos",
        "rated": proposal.rated,
        "speed": speed(proposal.control),
        "perf": perf(proposal.control),
        "timeControl": _time_control(proposal.control),
        "color": "random" if proposal.colour is None else chess.COLOR_NAMES[proposal.colour],
        "finalColor": chess.COLOR_NAMES[invitation.inviter_is_white],
        "direction": "out" if invitation.inviter == viewer.id else "in",
        **({"rematchOf": invitation.rematch_of} if invitation.rematch_of else {}),
        **(declined if invitation.status is Status.DECLINED else {}),
    }


def _time_control(control: TimeControl) -> Json:
    if control.kind is Kind.CORRESPONDENCE:
        return {"type": "correspondence", "daysPerTurn": control.move_ms // DAY}
    limit, increment = control.first.base_ms // SECOND, control.first.increment_ms // SECOND
    return {"type": "clock", "limit": limit, "increment": increment, "show": control.write()}
