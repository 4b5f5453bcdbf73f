"""Sessions, codes, tokens and passwords that format 0010 stored come under today's rules."""

import pytest

from flagfall.cli.folder import opened_club
from flagfall.club.accounts import credentials
from flagfall.club.accounts import queries as account_queries
from flagfall.club.accounts.credentials import Credential
from flagfall.rules.timing.units import DAY, HOUR
from tests.support.dumps import FIRST_RELEASE, load

pytestmark = pytest.mark.both_databases

TEACHER, PUPIL, PLAYER = "7bdd3de2cae49968", "8029b7f16976d130", "81249d50dfadb5db"
CLASS_MADE = 1_800_000_243_000
SESSION, CODE, TOKEN = Credential.SESSION, Credential.CODE, Credential.TOKEN


@pytest.fixture
def upgraded(tmp_path, empty_database):
    """Takes each secret's kind, player, time and label. Returns the secrets in force at each of `instants`."""

    def upgraded(stored, instants, has_password=""):
        changes = [f"UPDATE players SET password_hash = 'a hash' WHERE id = '{has_password}'"]
        for secret, (kind, player, made, label) in stored.items():
            expiry, label = made + DAY if kind is CODE else "NULL", f"'{label}'" if label else "NULL"
            row = f"'{credentials.digest(secret)}', '{kind}', '{player}', {made}, {expiry}, {label}, NULL"
            changes.append(f"INSERT INTO credentials VALUES ({row})")
        load(tmp_path, FIRST_RELEASE, *changes, database=empty_database)
        with opened_club(tmp_path, empty_database) as engine, engine.connect() as db:
            assert not account_queries.by_ids(db, [PUPIL])[PUPIL].has_password
            return [
                {key for key, row in stored.items() if credentials.holder(db, row[0], key, now)} for now in instants
            ]

    return upgraded


def test_stored_sessions_end_and_a_pupils_password_goes(upgraded):
    stored = {"pupil": (SESSION, PUPIL, CLASS_MADE, None), "player": (SESSION, PLAYER, CLASS_MADE, None)}
    instants = [CLASS_MADE + later for later in (3 * HOUR - 1, 3 * HOUR, 365 * DAY - 1, 365 * DAY)]
    assert upgraded(stored, instants, has_password=PUPIL) == [{"pupil", "player"}, {"player"}, {"player"}, set()]


@pytest.mark.parametrize("has_password", [TEACHER, ""])
def test_what_a_teacher_had_before_her_first_class_opens_no_real_name(upgraded, has_password):
    kinds = {"session": (SESSION, None), "code": (CODE, None), "token": (TOKEN, "Mine"), "given": (TOKEN, None)}
    stored = {
        f"{when} {name}": (kind, TEACHER, CLASS_MADE + offset, label)
        for when, offset in (("early", -1), ("late", 1))
        for name, (kind, label) in kinds.items()
    }
    ended = {"early code", "early token"} | ({"early session"} if has_password else set())
    assert upgraded(stored, [CLASS_MADE + 1], has_password) == [set(stored) - ended]


def test_teachers_only_session_is_kept(upgraded):
    assert upgraded({"only": (SESSION, TEACHER, CLASS_MADE - 1, None)}, [CLASS_MADE], TEACHER) == [{"only"}]
