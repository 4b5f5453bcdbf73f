"""Who a token's player is, and what they are playing."""

from contextlib import suppress

from fastapi import APIRouter, Request
from starlette.responses import Response

from flagfall.refusal import Refused
from flagfall.web.api.access import Bot, BotToBe, ChallengeReader
from flagfall.web.api.events import described, events_of, under_way
from flagfall.web.api.game_shapes import OK, Json, user
from flagfall.web.api.streams import LiveStream
from flagfall.web.api.user_shapes import accounts
from flagfall.web.fields import Sent, listed_in_body
from flagfall.web.site import Bearer, TheClub, address_of, site_of

router = APIRouter()

MOST_TOKENS = 100


@router.get("/api/account")
async def account(club: TheClub, player: Bearer) -> Json:
    (own,) = await accounts(club, player, [player])
    return {**own, "seenAt": club.now()}


@router.get("/api/account/playing")
async def playing(club: TheClub, player: Bearer, sent: Sent) -> Json:
    games = (await under_way(club, player))[: sent.whole("nb")]
    return {"nowPlaying": [await described(club, player, game) for game in games]}


@router.get("/api/stream/event")
async def events(request: Request, club: TheClub, player: ChallengeReader) -> Response:
    return LiveStream(site_of(request), player, lambda inbox: events_of(club, player, inbox))


@router.post("/api/token/test")
async def test_tokens(request: Request, club: TheClub) -> Json:
    """Null for a token that does not work, which includes a suspended player's."""
    found: Json = dict.fromkeys(await listed_in_body(request, "tokens", MOST_TOKENS))
    for token in found:
        with suppress(Refused):
            if grant := await club.tokens.grant(token):
                found[token] = {"userId": user(grant.player)["id"], "scopes": ",".join(sorted(grant.scopes))}
    return found


@router.post("/api/bot/account/upgrade")
async def upgrade(club: TheClub, player: BotToBe) -> Json:
    await club.bots.upgrade(player)
    return OK


@router.post("/team/{group}/join")
async def join_club(request: Request, club: TheClub, player: Bot, group: str, sent: Sent) -> Json:
    """A bot cannot open the page that takes a club's code, so it sends the code as Lichess's team password."""
    await club.groups.clubs.join(player, sent["password"], address_of(request), group)
    return OK
