"""Challenges."""

from typing import Annotated, Literal, NotRequired, TypedDict

from flagfall.club import limits
from flagfall.game.invitation import DECLINE_REASONS, NO_REASON
from flagfall.web.openapi.game_shapes import Perf, Seconds, Variant
from flagfall.web.openapi.operation import Colour, Operation, choice, flag, json, says, text, whole
from flagfall.web.openapi.players import NAME, Named, Speed
from flagfall.web.pages.game_choices import COLOURS


class Party(Named):
    rating: NotRequired[int]
    provisional: bool


class ChallengeControl(TypedDict):
    """A clock has `limit`, `increment` and `show`. Correspondence has `daysPerTurn`."""

    type: Literal["clock", "correspondence"]
    limit: NotRequired[Seconds]
    increment: NotRequired[Seconds]
    show: NotRequired[str]
    daysPerTurn: NotRequired[int]


class Challenge(TypedDict):
    id: Annotated[str, says("The game gets the same id.")]
    url: Annotated[str, says("The path of its page.")]
    status: Literal["created", "accepted", "declined", "canceled"]
    challenger: Party
    destUser: Annotated[Party | None, says("Null for an invitation by link.")]
    variant: Variant
    initialFen: Literal["startpos"]
    rated: bool
    speed: Speed
    perf: Perf
    timeControl: ChallengeControl
    color: Annotated[Literal["white", "black", "random"], says("What the challenger asked for.")]
    finalColor: Annotated[Colour, says("What the challenger gets.")]
    direction: Literal["in", "out"]
    rematchOf: NotRequired[str]
    declineReason: NotRequired[Annotated[str, says("A fixed sentence for the key.")]]
    declineReasonKey: NotRequired[str]


Challenges = TypedDict("Challenges", {"in": list[Challenge], "out": list[Challenge]})

ID = text("id", "The challenge's id.")
TOO_OFTEN = {429: "Too many challenges have been sent or declined, or too many games started, just now."}

OPERATIONS = (
    Operation("GET /api/challenge", "challenges", "List one's open challenges", replies=[json(Challenges)]),
    Operation(
        "POST /api/challenge/{name}",
        "challenge",
        "Challenge a player",
        "Send either `clock.limit` or `days`. A challenge to a house player starts the game at once.",
        [json(Challenge)],
        [NAME],
        [
            whole("clock.limit", "Each side's seconds.", (0, limits.CLOCK_MINUTES[1] * 60)),
            whole("clock.increment", "The seconds added for a move.", limits.INCREMENT_SECONDS),
            whole("days", "The days for a move, by correspondence.", limits.DAYS_A_MOVE),
            choice("color", "The challenger's.", COLOURS, default="random"),
            flag("rated", "Whether it counts for ratings.", default=False),
        ],
        refusals={
            400: "A variant, `fen`, `level`, `rules`, `acceptByToken` and "
            "`onlyIfOpponentFollowsMe` are refused by name.",
            **TOO_OFTEN,
        },
    ),
    Operation(
        "POST /api/challenge/{id}/accept",
        "acceptChallenge",
        "Accept a challenge",
        values=[ID, choice("color", "Accepts only if this is the colour that one would get.", COLOURS)],
        refusals=TOO_OFTEN,
    ),
    Operation(
        "POST /api/challenge/{id}/decline",
        "declineChallenge",
        "Decline a challenge",
        values=[ID],
        form=[
            text(
                "reason",
                f"One of {', '.join(f'`{key}`' for key in DECLINE_REASONS)}, in any case. Other text is the default.",
                default=NO_REASON,
            )
        ],
    ),
    Operation(
        "POST /api/challenge/{id}/cancel",
        "cancelChallenge",
        "Cancel one's challenge",
        "Once it is accepted, this aborts the game.",
        values=[ID],
    ),
)
