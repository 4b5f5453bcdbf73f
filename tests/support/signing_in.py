"""Sessions and passwords for players of a club that runs in this process."""

from flagfall.cli.folder import changing
from flagfall.club.accounts import queries as account_queries
from flagfall.club.accounts.enrolment import open_session
from flagfall.club.accounts.sign_in import HASHER, Proof

PASSWORD = "sesame"
HASH = HASHER.hash(PASSWORD)


def new_session(evening, player):
    with changing(evening.engine) as connection:
        return open_session(connection, player.id, evening.wall)


def just_signed_in(evening, player):
    return Proof(new_session(evening, player))


def with_password(evening, player):
    """Gives the player `PASSWORD`, and returns them as they then are."""
    with changing(evening.engine) as connection:
        account_queries.set_password_hash(connection, player.id, HASH)
        return account_queries.by_ids(connection, [player.id])[player.id]
