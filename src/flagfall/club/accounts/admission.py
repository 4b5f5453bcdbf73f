"""Who may make themselves a new player."""

from dataclasses import dataclass
from enum import StrEnum

import msgspec
from sqlalchemy import Connection

from flagfall.club.accounts.enrolment import new_code
from flagfall.club.accounts.service import Player, check_organiser
from flagfall.infra.db import settings
from flagfall.infra.db.store import Store

CODE_LENGTH = 6


class SignUp(StrEnum):
    OPEN = "open"
    BY_CODE = "code"
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class Admission:
    """How the club takes new players.

    It is stored by field name, with the code readable so that it can be shown again.
    """

    sign_up: SignUp = SignUp.OPEN
    code: str = ""


class Admissions:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def current(self, by: Player) -> Admission:
        check_organiser(by)
        return await self._store.read(stored_admission)

    async def change(self, by: Player, sign_up: SignUp, *, renew: bool = False) -> None:
        """Keeps the club code, unless `renew` asks for a new one."""
        check_organiser(by)
        await self._store.write(change_admission, sign_up, renew=renew)


def stored_admission(connection: Connection) -> Admission:
    return msgspec.convert(settings.get(connection, settings.ADMISSION) or {}, Admission)


def change_admission(connection: Connection, sign_up: SignUp, *, renew: bool) -> None:
    kept = "" if renew else stored_admission(connection).code
    chosen = Admission(sign_up, kept or new_code(CODE_LENGTH))
    settings.put(connection, settings.ADMISSION, msgspec.to_builtins(chosen))
