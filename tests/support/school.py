"""A class and its tournament, written straight into the store."""

from secrets import token_hex

from sqlalchemy import insert

from flagfall.arena.plan import Plan
from flagfall.arena.state import Arena
from flagfall.cli.folder import changing
from flagfall.store import arenas, players
from flagfall.store.players import Role
from flagfall.store.tables.groups import groups, members
from flagfall.timing.control import TimeControl
from flagfall.timing.units import HOUR


def add_group(evening, owner, people, kind="class", real_name=None):
    group = token_hex(4)
    with changing(evening.engine) as connection:
        row = {"id": group, "kind": kind, "name": "Year Four", "owner_id": owner.id, "created_at": evening.wall}
        connection.execute(insert(groups), row)
        players.set_role(connection, owner.id, Role.TEACHER)
        for person in people:
            card = {"real_name": real_name, "card_code": token_hex(4).upper()} if kind == "class" else {}
            connection.execute(insert(members), {"group_id": group, "player_id": person.id, **card})
            if kind == "class":
                players.make_pupil(connection, person.id)
    return group


async def slow_arena(evening, *people, group=None, name="Slow"):
    """Its clocks outlast any test."""
    now, control = evening.wall, TimeControl.of(60, 0)
    plan = Plan(token_hex(4), name, control, HOUR, now, evening.organiser.id, now, house=False, group=group)
    with changing(evening.engine) as connection:
        arenas.add(connection, Arena.new(plan))
    for person in people:
        await evening.club.arenas.join(person, plan.id)
    return plan.id
