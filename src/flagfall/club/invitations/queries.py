"""Stored invitations."""

from typing import Any

import msgspec
from sqlalchemy import Connection, Row, bindparam, delete, func, insert, or_, select, update

from flagfall.club.accounts.queries import Player
from flagfall.infra.db.tables.invitations import invitations
from flagfall.rules.game.invitation import Invitation, Proposal, Status
from flagfall.rules.timing.control import TimeControl

# Built once, because every page's socket asks it.
_OPEN = (
    select(invitations)
    .where(or_(invitations.c.inviter == bindparam("player"), invitations.c.invited == bindparam("player")))
    .where(invitations.c.status == Status.OPEN, invitations.c.expires_at > bindparam("now"))
    .order_by(invitations.c.created_at)
)


def add(connection: Connection, invitation: Invitation) -> None:
    proposal = invitation.proposal
    row = {
        "id": invitation.id,
        "inviter": invitation.inviter,
        "invited": invitation.invited,
        "control": msgspec.to_builtins(proposal.control),
        "colour": proposal.colour,
        "rated": proposal.rated,
        "inviter_is_white": invitation.inviter_is_white,
        "created_at": invitation.created_at,
        "expires_at": invitation.expires_at,
        "rematch_of": invitation.rematch_of,
        "status": invitation.status,
    }
    connection.execute(insert(invitations), row)


def save(connection: Connection, invitation: Invitation) -> None:
    answer = {"status": invitation.status, "invited": invitation.invited}
    connection.execute(update(invitations).where(invitations.c.id == invitation.id).values(answer))


def load(connection: Connection, id: str) -> Invitation | None:
    row = connection.execute(select(invitations).where(invitations.c.id == id)).first()
    return _invitation(row) if row else None


def open_for(connection: Connection, player: str, now: int) -> list[Invitation]:
    """Returns the open invitations that the player has sent or received, the oldest first."""
    return [_invitation(row) for row in connection.execute(_OPEN, {"player": player, "now": now})]


def count_declined(connection: Connection, inviter: str, invited: str, since: int) -> int:
    query = select(func.count()).where(invitations.c.inviter == inviter, invitations.c.invited == invited)
    query = query.where(invitations.c.status == Status.DECLINED, invitations.c.created_at >= since)
    return connection.execute(query).scalar_one()


def drop_expired(connection: Connection, before: int) -> None:
    connection.execute(delete(invitations).where(invitations.c.expires_at < before))


def export_of(connection: Connection, player: Player) -> dict[str, Any]:
    sent = connection.execute(select(invitations).where(invitations.c.inviter == player.id))
    return {"invitations_sent": [{"id": row.id, "created_at": row.created_at, "status": row.status} for row in sent]}


def forget(connection: Connection, player: Player) -> None:
    theirs = or_(invitations.c.inviter == player.id, invitations.c.invited == player.id)
    connection.execute(delete(invitations).where(theirs))


def _invitation(row: Row[*tuple[Any, ...]]) -> Invitation:
    proposal = Proposal(msgspec.convert(row.control, TimeControl), row.colour, row.rated)
    return Invitation(
        row.id,
        row.inviter,
        row.invited,
        proposal,
        row.inviter_is_white,
        row.created_at,
        row.rematch_of,
        Status(row.status),
    )
