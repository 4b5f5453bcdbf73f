"""Running the club: roles, sign-up, reports and weekly arenas."""

from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from flagfall.club.accounts import credentials
from flagfall.club.accounts.admission import Admission, SignUp, change_admission, stored_admission
from flagfall.club.accounts.enrolment import is_recent
from flagfall.club.accounts.queries import Player
from flagfall.club.accounts.service import check_organiser
from flagfall.club.arenas import weekly_queries
from flagfall.club.arenas.results_sheet import ResultsSheet, results_sheet
from flagfall.club.arenas.weekly import Weekly
from flagfall.club.groups import memberships
from flagfall.club.moderation.service import Moderation
from flagfall.club.privacy import replaced_names
from flagfall.infra.db.store import Store

if TYPE_CHECKING:
    from flagfall.club.services import Club


class Running:
    def __init__(self, club: "Club", store: Store) -> None:
        self._club, self._store = club, store
        self.moderation = Moderation(club, store)
        self.weekly = Weekly(club, store)

    async def run(self) -> None:
        await self.weekly.run()

    async def admission(self, by: Player) -> Admission:
        check_organiser(by)
        return await self._store.read(stored_admission)

    async def admit(self, by: Player, sign_up: SignUp, *, renew: bool = False) -> None:
        check_organiser(by)
        await self._store.write(change_admission, sign_up, renew=renew)

    async def results(self, by: Player, arena: str) -> ResultsSheet:
        await self._club.arenas.check_directs(by, arena)
        view = await self._club.arenas.look(arena)
        people = await self._club.people.seen_by(by, [standing.player for standing in view.standings])
        return results_sheet(view, people, await self._club.arenas.real_names(by, view.plan))

    async def for_pages(self, session: str) -> dict[str, Any]:
        """What any template can read as `frame()`, in the browser that holds this session."""
        return await self._store.read(_for_pages, session, self._club.now())

    def export_of(self, connection: Connection, player: Player) -> dict[str, Any]:
        return {
            "weekly_arenas": [week.arena_id for week in weekly_queries.latest(connection) if week.set_by == player.id]
        }

    def forget(self, connection: Connection, player: Player) -> None:
        for arena in self.export_of(connection, player)["weekly_arenas"]:
            weekly_queries.stop(connection, arena)


def _for_pages(connection: Connection, session: str, now: int) -> dict[str, Any]:
    admission = stored_admission(connection)
    frame: dict[str, Any] = {"sign_up": admission.sign_up}
    held = credentials.sessions(connection, [credentials.digest(session)])[0] if session else None
    holder = held.player if held and held.expires_at > now else None
    frame["class_device"] = held is not None and held.player.is_pupil
    frame["recent_sign_in"] = held is not None and is_recent(held.created_at, now)
    if holder and holder.suspended:
        frame["suspended"] = holder.name
    elif holder and holder.is_pupil:
        if not memberships.schooling(connection, holder.id).sees_ratings:
            frame["no_ratings"] = True
    elif holder and holder.may_teach:
        if admission.sign_up is SignUp.BY_CODE:
            frame["club_code"] = admission.code
        if holder.is_organiser:
            frame["reported"] = len({report.player for report in replaced_names.open_reports(connection)})
    return frame
