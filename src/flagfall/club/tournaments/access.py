"""Who may enter an arena, who directs it, and who reads real names in it. Each function works in a transaction."""

from hashlib import sha256

from sqlalchemy import Connection

from flagfall.club.accounts import queries as account_queries
from flagfall.club.accounts.queries import Player
from flagfall.club.groups import memberships
from flagfall.club.groups import queries as group_queries
from flagfall.club.groups.queries import Group
from flagfall.club.privacy import replaced_names
from flagfall.club.tournaments import outing_queries
from flagfall.i18n import Message, msg
from flagfall.rules.arena.plan import Plan
from flagfall.rules.refusal import NotFound


def runs(player: Player, group: Group) -> bool:
    """An organiser can run any club, but a class is its teacher's alone."""
    return (player.may_teach and player.id == group.owner_id) or (player.is_organiser and not group.is_class)


def run_by(connection: Connection, player: Player, id: str) -> Group:
    group = group_queries.by_id(connection, id)
    if group is None or not runs(player, group):
        raise NotFound(msg("You run no such class or club."))
    return group


def why_barred(connection: Connection, plan: Plan, player: str) -> Message | None:
    entrant, group = account_queries.by_ids(connection, [player])[player], _group_of(connection, plan)
    if entrant.is_bot and not plan.bots:
        return msg("This arena does not allow bots.")
    if entrant.is_pupil and not (group and group.is_class):
        return _why_pupil_is_barred(connection, plan, player)
    if group and player != group.owner_id and not memberships.is_member(connection, group.id, player):
        return msg("This tournament is for the members of {name}.", name=group.name)
    return None


def _why_pupil_is_barred(connection: Connection, plan: Plan, pupil: str) -> Message | None:
    schooling = memberships.schooling(connection, pupil)
    if not (
        schooling.is_pupil and schooling.may_play_outside and outing_queries.is_entered(connection, plan.id, pupil)
    ):
        return msg("Pupils play outside their class only in events that their teacher enters them in.")
    if plan.house and not schooling.may_play_house:
        return msg("Your teacher has turned off games with house players, and they play in this arena.")
    return None


def handle(arena: str, player: Player) -> str:
    """What stands for an entrant in a page. That of a player who is not known to its reader holds in one arena only."""
    return player.id if player.is_known else sha256(f"{arena} {player.id}".encode()).hexdigest()[:12]


def entrant_with(connection: Connection, arena: str, by: str, handle_or_id: str) -> str:
    """The id of the entrant whom a director's page has named. The id of somebody unknown to them names nobody."""
    entrants = replaced_names.seen_by(
        connection, by, outing_queries.entrant_and_pupils(connection, arena, handle_or_id)
    ).values()
    for entrant in entrants:
        if handle(arena, entrant) == handle_or_id:
            return entrant.id
    raise NotFound(msg("That player has not entered this arena."))


def directs(connection: Connection, plan: Plan, player: Player) -> bool:
    if group := _group_of(connection, plan):
        return runs(player, group)
    return player.is_organiser or (player.may_teach and player.id == plan.created_by and not plan.drop_in)


def real_names(connection: Connection, plan: Plan, viewer: str) -> dict[str, str]:
    """Empty for everybody but the teacher of the class whose tournament this is, once she has a password."""
    if (group := _group_of(connection, plan)) is None:
        return {}
    teacher = account_queries.by_ids(connection, [viewer])[viewer]
    if not (runs(teacher, group) and teacher.has_password):
        return {}
    return {pupil.player.id: pupil.real_name for pupil in group_queries.pupils(connection, group.id) if pupil.real_name}


def _group_of(connection: Connection, plan: Plan) -> Group | None:
    return group_queries.by_id(connection, plan.group) if plan.group else None
