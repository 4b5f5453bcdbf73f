"""The API's routes that read and set whether a player shows their games."""

from flagfall.club.accounts.service import Audience
from flagfall.club.privacy.choices import CHANGES_A_MINUTE, PrivacyChoices
from flagfall.i18n import verbatim
from flagfall.rules.refusal import Refused
from flagfall.web.server.api.access import PreferenceReader, PreferenceWriter
from flagfall.web.server.api.routing import OK, ApiRouter, Ok, Reply
from flagfall.web.server.api.values import flag
from flagfall.web.server.fields import Sent
from flagfall.web.server.site import The

router = ApiRouter("Account")


class Choices(Reply):
    show_games: bool


class Preferences(Reply):
    prefs: Choices
    language: str


@router.operation("GET /api/account/preferences", "preferences")
async def preferences(player: PreferenceReader) -> Preferences:
    """Get its preferences"""
    return Preferences(Choices(player.audience is Audience.EVERYONE), "en-GB")


@router.operation(
    "POST /api/account/preferences",
    "setPreferences",
    form=[flag("showGames", "Whether others may see them.", required=True)],
    refusals={429: f"A player can make {CHANGES_A_MINUTE} such changes a minute."},
)
async def set_preferences(privacy_choices: The[PrivacyChoices], player: PreferenceWriter, sent: Sent) -> Ok:
    """Show or hide its games"""
    if not sent["showGames"].strip():
        raise Refused(verbatim("Send showGames, as true or false."))
    await privacy_choices.show_games(player, Audience.EVERYONE if sent.flag("showGames") else Audience.NOBODY)
    return OK
