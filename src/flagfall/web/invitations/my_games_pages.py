"""A player's correspondence games, invitations and holidays."""

from fastapi import APIRouter
from starlette.responses import Response

from flagfall.club.accounts.service import Player
from flagfall.club.services import Club
from flagfall.rules.refusal import Refused
from flagfall.rules.timing.correspondence import HOLIDAY_DAYS_A_YEAR
from flagfall.web.server.errors import status_of
from flagfall.web.server.fields import Fields, Sent
from flagfall.web.server.render import page, see
from flagfall.web.server.site import SignedIn, TheClub

router = APIRouter(prefix="/games")


@router.get("")
async def my_games(club: TheClub, player: SignedIn) -> Response:
    return await _page(club, player, Fields({}))


@router.post("/holiday")
async def begin_holiday(club: TheClub, player: SignedIn, sent: Sent) -> Response:
    try:
        await club.friends.holidays.begin(player, sent.number("days", "The number of days"))
    except Refused as refusal:
        return await _page(club, player, sent, refusal)
    return see("/games")


@router.post("/holiday/end")
async def end_holiday(club: TheClub, player: SignedIn) -> Response:
    await club.friends.holidays.end(player)
    return see("/games")


async def _page(club: Club, player: Player, sent: Fields, error: Refused | None = None) -> Response:
    return page(
        "invitations/games.html",
        player,
        status_of(error) if error else 200,
        friends=await club.friends.for_home(player),
        allowance=await club.friends.holidays.allowance(player),
        days_a_year=HOLIDAY_DAYS_A_YEAR,
        may_invite=(await club.people.schooling(player)).may_challenge,
        sent=sent,
        error=error,
    )
