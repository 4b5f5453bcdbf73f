"""What a token must allow for each kind of route."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from flagfall.club.accounts.service import Player
from flagfall.club.accounts.tokens import Scope
from flagfall.club.privacy.service import Privacy
from flagfall.i18n import verbatim
from flagfall.rules.refusal import Forbidden, Refused
from flagfall.web.server.site import Bearer, The, grant_of

NOT_A_BOT = verbatim(
    "This is a person's token, and that route is for bots. People play through /api/board/. "
    "A new account becomes a bot's by POST /api/bot/account/upgrade, or is made by: flagfall token NAME --bot"
)
PLAY = (Scope.BOARD_PLAY, Scope.BOT_PLAY)


@dataclass(frozen=True)
class RequiredScopes:
    """Gives the token's player, if the token has any one of the scopes."""

    scopes: tuple[Scope, ...]
    bots_only: bool = False

    async def __call__(self, connection: HTTPConnection) -> Player:
        grant = await grant_of(connection)
        if self.bots_only and not grant.player.is_bot:
            raise Forbidden(NOT_A_BOT)
        if grant.scopes.isdisjoint(self.scopes):
            suitable = [scope for scope in self.scopes if grant.player.is_bot or scope is not Scope.BOT_PLAY]
            raise Forbidden(
                verbatim(f"Missing scope: {' or '.join(suitable or self.scopes)}. Make a token that has it.")
            )
        return grant.player


async def hidden_is_missing(privacy: The[Privacy], player: Bearer, game: str) -> AsyncIterator[Player]:
    """Turns a refusal about a hidden game into "not found", so that a stranger cannot learn that it exists.

    Asking only after a refusal costs a move nothing.
    """
    try:
        yield player
    except Refused:
        await privacy.check_game(player, game)
        raise


BOARD_SCOPES = RequiredScopes(PLAY)
BOT_SCOPES = RequiredScopes((Scope.BOT_PLAY,), bots_only=True)

GamePlayer = Annotated[Player, Depends(hidden_is_missing, scope="function")]
Bot = Annotated[Player, Depends(BOT_SCOPES)]
BotCandidate = Annotated[Player, Depends(RequiredScopes((Scope.BOT_PLAY,)))]
PreferenceReader = Annotated[Player, Depends(RequiredScopes((Scope.PREFERENCE_READ,)))]
PreferenceWriter = Annotated[Player, Depends(RequiredScopes((Scope.PREFERENCE_WRITE,)))]
ChallengeReader = Annotated[Player, Depends(RequiredScopes((Scope.CHALLENGE_READ, *PLAY)))]
Challenger = Annotated[Player, Depends(RequiredScopes((Scope.CHALLENGE_WRITE, *PLAY)))]
Director = Annotated[Player, Depends(RequiredScopes((Scope.TOURNAMENT_WRITE,)))]
Entrant = Annotated[Player, Depends(RequiredScopes((Scope.TOURNAMENT_WRITE, Scope.BOT_PLAY)))]
