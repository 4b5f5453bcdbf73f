"""Who may enter an arena, who directs it, and who reads real names in it. Each function works in a transaction."""

from sqlalchemy import Connection

from flagfall.arena.plan import Plan
from flagfall.refusal import NotFound
from flagfall.store import groups, memberships, players
from flagfall.store.groups import Group
from flagfall.store.players import Player

NO_HOUSE_GAMES = "Your teacher has turned off games with house players"


def runs(player: Player, group: Group) -> bool:
    """An organiser can run any club, but a class is its teacher's alone."""
    return (player.may_teach and player.id == group.owner_id) or (player.is_organiser and not group.is_class)


def run_by(connection: Connection, player: Player, id: str) -> Group:
    group = groups.by_id(connection, id)
    if group is None or not runs(player, group):
        raise NotFound("You run no such class or club.")
    return group


def why_barred(connection: Connection, plan: Plan, player: str) -> str | None:
    if not plan.bots and players.by_ids(connection, [player])[player].is_bot:
        return "This arena does not allow bots."
    if plan.house and not memberships.schooling(connection, player).may_play_house:
        return f"{NO_HOUSE_GAMES}, and they play in this arena."
    group = _group_of(connection, plan)
    if group and player != group.owner_id and not memberships.is_member(connection, group.id, player):
        return f"This tournament is for the members of {group.name}."
    return None


def directs(connection: Connection, plan: Plan, player: Player) -> bool:
    if group := _group_of(connection, plan):
        return runs(player, group)
    return player.is_organiser or (player.may_teach and player.id == plan.created_by and not plan.drop_in)


def real_names(connection: Connection, plan: Plan, viewer: str) -> dict[str, str]:
    """Empty for everybody but the teacher of the class whose tournament this is."""
    group = _group_of(connection, plan)
    if group is None or not runs(players.by_ids(connection, [viewer])[viewer], group):
        return {}
    return {pupil.player.id: pupil.real_name for pupil in groups.pupils(connection, group.id) if pupil.real_name}


def _group_of(connection: Connection, plan: Plan) -> Group | None:
    return groups.by_id(connection, plan.group) if plan.group else None
