"""Who may make themselves a new player."""

from dataclasses import dataclass
from enum import StrEnum

import msgspec
from sqlalchemy import Connection

from flagfall.club.accounts.enrolment import new_code
from flagfall.infra.db import settings

CODE_LENGTH = 6


class SignUp(StrEnum):
    OPEN = "open"
    BY_CODE = "code"
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class Admission:
    """The field names are stored. So is the code, as it is, since the organiser shows it week after week."""

    sign_up: SignUp = SignUp.OPEN
    code: str = ""


def stored_admission(connection: Connection) -> Admission:
    return msgspec.convert(settings.get(connection, settings.ADMISSION) or {}, Admission)


def change_admission(connection: Connection, sign_up: SignUp, *, renew: bool) -> None:
    kept = "" if renew else stored_admission(connection).code
    chosen = Admission(sign_up, kept or new_code(CODE_LENGTH))
    settings.put(connection, settings.ADMISSION, msgspec.to_builtins(chosen))
