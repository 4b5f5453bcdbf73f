"""Whether the token's player shows their games."""

from fastapi import APIRouter

from flagfall.club.people import Audience
from flagfall.refusal import Refused
from flagfall.web.api.access import PreferenceReader, PreferenceWriter
from flagfall.web.api.game_shapes import OK, Json
from flagfall.web.fields import Sent
from flagfall.web.site import TheClub

router = APIRouter(prefix="/api/account/preferences")


@router.get("")
async def preferences(player: PreferenceReader) -> Json:
    return {"prefs": {"showGames": player.audience is Audience.EVERYONE}, "language": "en-GB"}


@router.post("")
async def set_preferences(club: TheClub, player: PreferenceWriter, sent: Sent) -> Json:
    if not sent["showGames"].strip():
        raise Refused("Send showGames, as true or false.")
    await club.safety.show_games(player, Audience.EVERYONE if sent.flag("showGames") else Audience.NOBODY)
    return OK
