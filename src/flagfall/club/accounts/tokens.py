"""API tokens: what each may do, and making and revoking one's own."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection

from flagfall.club.accounts import credentials, enrolment
from flagfall.club.accounts import queries as account_queries
from flagfall.club.accounts.bots import why_not_a_bot
from flagfall.club.accounts.credentials import Token
from flagfall.club.accounts.queries import Player
from flagfall.club.accounts.sign_in import Proof, SignIn
from flagfall.i18n import many, msg
from flagfall.infra.db.store import Store
from flagfall.infra.plain_text import printable
from flagfall.rules.refusal import Forbidden, NotFound, Refused

MOST_TOKENS = 20
LONGEST_LABEL = 60
NOT_FOR_PUPILS = msg("A pupil's account cannot make tokens. Ask your teacher if you want to write a chess program.")


class Scope(StrEnum):
    """What a token may do, under Lichess's names. The values are stored."""

    PREFERENCE_READ = "preference:read"
    PREFERENCE_WRITE = "preference:write"
    CHALLENGE_READ = "challenge:read"
    CHALLENGE_WRITE = "challenge:write"
    BOARD_PLAY = "board:play"
    BOT_PLAY = "bot:play"
    TOURNAMENT_WRITE = "tournament:write"


@dataclass(frozen=True, slots=True)
class Grant:
    player: Player
    scopes: frozenset[Scope]


class Tokens:
    def __init__(self, store: Store, now: Callable[[], int], sign_in: SignIn) -> None:
        self._store, self._now, self._sign_in = store, now, sign_in

    async def grant(self, secret: str) -> Grant | None:
        """Returns what a token allows, or None if it is unknown or revoked. Refuses a suspended player's token."""
        found = await self._store.read(credentials.token_holder, secret, self._now())
        if found is None:
            return None
        player, stored = found
        enrolment.check_not_suspended(player)
        return Grant(player, _scopes(player, stored))

    async def of(self, player: Player) -> list[Token]:
        """Returns the player's tokens, the newest first, including those made on the command line."""
        return await self._store.read(credentials.tokens_of, player.id)

    async def on_offer(self, player: Player) -> list[Scope]:
        """Returns the scopes that a new token of theirs may have: none for somebody who may not make one."""
        return await self._store.read(_on_offer, player.id)

    async def make(self, player: Player, label: str, scopes: Collection[Scope], proof: Proof) -> str:
        """Makes a token and returns its secret.

        It needs `proof`, so a tablet left signed in is not enough to get one.
        """
        label = " ".join(printable(label).split())
        # Checked twice, so that a slip in the form does not use up a sign-in code.
        await self._store.read(_check_new, player.id, label, scopes)
        await self._sign_in.confirm(player, proof)
        secret, now = enrolment.new_token(), self._now()

        def work(connection: Connection) -> None:
            _check_new(connection, player.id, label, scopes)
            credentials.add_token(connection, secret, player.id, now, label, [one for one in Scope if one in scopes])

        await self._store.write(work)
        return secret

    async def revoke(self, player: Player, digest: str) -> None:
        """Revokes a token, and closes the streams that are open with it."""
        if not await self._store.write(credentials.revoke_token, player.id, digest):
            raise NotFound(msg("You have no such token. It may have been revoked already."))
        self._sign_in.announce_end(player.id, digest)


def export_of(connection: Connection, player: Player) -> list[dict[str, Any]]:
    return [
        {"description": token.label, "scopes": sorted(_scopes(player, token.scopes)), "created_at": token.created_at}
        for token in credentials.tokens_of(connection, player.id)
    ]


def _scopes(player: Player, stored: Collection[str] | None) -> frozenset[Scope]:
    if stored is None:
        return frozenset(scope for scope in Scope if player.is_bot or scope is not Scope.BOT_PLAY)
    return frozenset(map(Scope, stored))


def _on_offer(connection: Connection, id: str) -> list[Scope]:
    # A token is a way in that the teacher can neither see nor hand out, as they do a card.
    if account_queries.ever_pupils(connection, [id]):
        return []
    player = account_queries.by_ids(connection, [id])[id]
    # Lichess's clients turn a new account into a bot with a token that has this scope already.
    may_be_a_bot = player.is_bot or why_not_a_bot(connection, player) is None
    return [scope for scope in Scope if may_be_a_bot or scope is not Scope.BOT_PLAY]


def _check_new(connection: Connection, player: str, label: str, scopes: Collection[Scope]) -> None:
    offered = _on_offer(connection, player)
    if not offered:
        raise Forbidden(NOT_FOR_PUPILS)
    if not 1 <= len(label) <= LONGEST_LABEL:
        raise Refused(many("Say what the token is for, in 1 to {count} characters.", count=LONGEST_LABEL))
    if not set(scopes) <= set(offered):
        raise Refused(msg("Only a bot, or a new account that could become one, can have a token that plays as a bot."))
    existing = credentials.tokens_of(connection, player)
    # Reloading the page that showed a secret sends its form again.
    if any(token.label == label for token in existing):
        raise Refused(
            msg("You have a token with that description already. Revoke it, or describe this one differently.")
        )
    if len(existing) >= MOST_TOKENS:
        raise Refused(many("An account can make up to {count} tokens. Revoke one first.", count=MOST_TOKENS))
