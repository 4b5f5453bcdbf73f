"""Accounts, tokens and other players."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from flagfall.club.safety import CHANGES_A_MINUTE
from flagfall.web.api.account import MOST_TOKENS
from flagfall.web.api.user_shapes import CORRESPONDENCE, LIVE_PERFS
from flagfall.web.api.users import MOST_LEADERS, MOST_NAMES
from flagfall.web.openapi.operation import Instant, Operation, choice, flag, json, lines, says, text, whole

Speed = Literal["ultraBullet", "bullet", "blitz", "rapid", "classical", "correspondence"]
House = Annotated[bool, says("Whether it is one of the club's computer players.")]
Telling = Annotated[int, says("Left out for another person who hides their games.")]


class Identified(TypedDict):
    id: Annotated[str, says("The name in lower case.")]
    title: NotRequired[Literal["BOT"]]


class Named(Identified):
    name: str


class Player(Identified):
    username: str


class Rating(TypedDict):
    rating: int
    prov: Annotated[bool, says("Whether it is provisional.")]
    games: NotRequired[Telling]
    rd: NotRequired[Telling]


class Account(Player):
    house: House
    perfs: Annotated[dict[str, Rating], says("The Live rating under `live` and each speed, and `correspondence`.")]
    createdAt: Instant
    url: Annotated[str, says("The path of the profile.")]


class OwnAccount(Account):
    seenAt: Instant


class Choices(TypedDict):
    showGames: bool


class Preferences(TypedDict):
    prefs: Choices
    language: str


class Token(TypedDict):
    userId: str
    scopes: Annotated[str, says("With commas between.")]


class Whereabouts(Named):
    online: NotRequired[Annotated[Literal[True], says("Told only of bots, house players and oneself.")]]
    playing: NotRequired[Annotated[Literal[True], says("Told only of a live game that the asker may see.")]]
    playingId: NotRequired[str]


class RatingHistory(TypedDict):
    name: str
    points: Annotated[
        list[Annotated[list[int], Meta(min_length=4, max_length=4)]], says("Year, month from 0, day and rating.")
    ]


class BareRating(TypedDict):
    rating: int


class Leader(Player):
    house: House
    perfs: Annotated[dict[str, BareRating], says("Under the name that was asked for.")]


class Leaders(TypedDict):
    users: list[Leader]


NAME = text("name", "A player's name, in any case.")

ACCOUNT = (
    Operation("GET /api/account", "account", "Get the token's account", replies=[json(OwnAccount)]),
    Operation("GET /api/account/preferences", "preferences", "Get its preferences", replies=[json(Preferences)]),
    Operation(
        "POST /api/account/preferences",
        "setPreferences",
        "Show or hide its games",
        form=[flag("showGames", "Whether others may see them.", required=True)],
        refusals={429: f"A player can make {CHANGES_A_MINUTE} such changes a minute."},
    ),
    Operation(
        "POST /api/token/test",
        "testTokens",
        "Test tokens",
        "Answers with each token's player and scopes, or null for one that does not work.",
        [json(dict[str, Token | None])],
        plain_body=f"Up to {MOST_TOKENS} tokens, with commas between.",
    ),
    Operation(
        "POST /api/bot/account/upgrade",
        "becomeBot",
        "Turn a new account into a bot",
        "It cannot be undone. A bot stays as it is.",
        refusals={403: "The account has played or entered an arena, or is a pupil's, a teacher's or an organiser's."},
    ),
    Operation(
        "POST /team/{group}/join",
        "joinClub",
        "Join a club, as a bot",
        values=[text("group", "The club's id.")],
        form=[text("password", "The club's code.", required=True)],
        refusals={429: "Too many wrong codes have come from this address."},
    ),
)

PLAYERS = (
    Operation("GET /api/user/{name}", "player", "Get a player", replies=[json(Account)], values=[NAME]),
    Operation(
        "POST /api/users",
        "players",
        "Get several players",
        "A name that nobody has is left out.",
        [json(list[Account])],
        plain_body=f"Up to {MOST_NAMES} names, with commas between.",
    ),
    Operation(
        "GET /api/users/status",
        "whereabouts",
        "See who is online or playing",
        "A name that nobody has is left out.",
        [json(list[Whereabouts])],
        [
            text("ids", f"Up to {MOST_NAMES} names, with commas between."),
            flag("withGameIds", "Adds `playingId`.", default=False),
        ],
    ),
    Operation(
        "GET /api/bot/online",
        "onlineBots",
        "List the bots that are online",
        replies=[lines(Account)],
        values=[whole("nb", "The most to list.", (0,))],
    ),
    Operation(
        "GET /api/user/{name}/rating-history",
        "ratingHistory",
        "Get a player's ratings, day by day",
        replies=[json(list[RatingHistory])],
        values=[NAME],
    ),
    Operation(
        "GET /api/player/top/{nb}/{perf}",
        "leaders",
        "Get the top of a rating list",
        replies=[json(Leaders)],
        values=[
            whole("nb", "The most to list.", (1, MOST_LEADERS)),
            choice("perf", "Every speed but the last gives the Live list.", (*LIVE_PERFS, CORRESPONDENCE)),
        ],
    ),
)
