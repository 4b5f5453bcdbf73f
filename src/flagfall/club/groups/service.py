"""Looking up a group of either kind, and the groups' part of a player's data."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection

from flagfall.club.accounts import credentials
from flagfall.club.accounts.credentials import Credential
from flagfall.club.accounts.queries import Player
from flagfall.club.groups import access, memberships
from flagfall.club.groups import queries as group_queries
from flagfall.club.groups.classes import close_class
from flagfall.club.groups.common import Group
from flagfall.club.groups.memberships import ClassPermissions
from flagfall.i18n import msg
from flagfall.infra.db.store import Store
from flagfall.rules.refusal import NotFound, Refused


class Groups:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now = store, now

    async def permissions(self, player: Player | None) -> ClassPermissions:
        return await self._store.read(memberships.permissions, player.id) if player else ClassPermissions()

    async def by_id(self, group: str) -> Group:
        """Returns a group with no privacy check, for a caller that has checked the viewer's right to its tournament."""
        if found := await self._store.read(group_queries.by_id, group):
            return found
        raise NotFound(msg("There is no such class or club."))

    async def run_by(self, by: Player, group: str) -> Group:
        return await self._store.read(access.run_by, by, group)

    def export_of(self, connection: Connection, player: Player) -> dict[str, Any]:
        """Returns the player's groups.

        It leaves out real names, since a pupil's account may be open on a shared tablet.
        """
        return {
            "groups": [
                {"kind": group.kind, "name": group.name, "owner": group.owner_id == player.id, "open": group.is_open}
                for group in group_queries.of_player(connection, player.id)
            ]
        }

    def forget(self, connection: Connection, player: Player) -> None:
        for group in group_queries.of_player(connection, player.id):
            if group.owner_id == player.id and group.is_open:
                if player.may_teach:
                    raise Refused(
                        msg("Close your class “{name}” first.", name=group.name)
                        if group.is_class
                        else msg("Close your club “{name}” first.", name=group.name)
                    )
                self._close_for_former_teacher(connection, group)

    def _close_for_former_teacher(self, connection: Connection, group: Group) -> None:
        group_queries.change(connection, group.id, join_code=None, closed_at=self._now())
        for pupil in close_class(connection, group, self._now()) if group.is_class else ():
            credentials.revoke_all(connection, Credential.SESSION, pupil)
