"""Arenas."""

from typing import Annotated, Literal, NotRequired, TypedDict

from flagfall.club import limits
from flagfall.club.arenas import MOST_FINISHED_LISTED
from flagfall.club.names import LONGEST_TITLE
from flagfall.timing.units import DAY, MINUTE
from flagfall.verdict.timeout import Rules
from flagfall.web.api.tournaments import BOTS, DEFAULT_WAIT_MINUTES, ROWS_A_PAGE
from flagfall.web.openapi.game_shapes import Perf, Seconds, Variant
from flagfall.web.openapi.operation import Instant, Operation, choice, flag, json, lines, number, says, text, whole
from flagfall.web.openapi.players import House


class ArenaClock(TypedDict):
    limit: Seconds
    increment: Seconds


class Conditions(TypedDict):
    bots: bool


class Described(TypedDict):
    id: str
    fullName: str
    system: Literal["arena"]
    minutes: float
    clock: ArenaClock
    rated: bool
    house: Annotated[bool, says("Whether house players fill empty boards.")]
    berserkable: bool
    botsAllowed: bool
    conditions: Conditions
    group: NotRequired[Annotated[str, says("The class or club whose it is.")]]
    timeoutRules: Rules
    perf: Perf
    startsAt: Instant
    finishesAt: Instant
    nbPlayers: int
    status: Annotated[Literal[10, 20, 30], says("Planned, running and finished.")]
    isStarted: bool
    isFinished: Annotated[bool, says("True once the last game is over.")]


class Current(Described):
    secondsToStart: NotRequired[int]
    secondsToFinish: NotRequired[int]
    isCancelled: Annotated[bool, says("True if it was ended before its start.")]
    isFrozen: bool
    pairingsClosed: bool


class FinishedArena(Described):
    variant: Variant


class CurrentArena(Current):
    variant: Variant


class Arenas(TypedDict):
    created: list[CurrentArena]
    started: list[CurrentArena]
    finished: list[FinishedArena]


class Sheet(TypedDict):
    scores: Annotated[str, says("A digit for each game's points, the newest first.")]
    fire: bool


class Ranked(TypedDict):
    rank: Annotated[int, says("The row in the table. Those with no counted game come last.")]
    score: int
    rating: NotRequired[Annotated[int, says("Today's. A pupil's is left out, except for their class.")]]
    title: NotRequired[Literal["BOT"]]
    house: House
    withdraw: NotRequired[Literal[True]]


class Standing(Ranked):
    name: str
    sheet: Sheet


class Result(Ranked):
    username: str
    sheet: NotRequired[Sheet]


class Standings(TypedDict):
    page: int
    players: list[Standing]


class OwnStanding(TypedDict):
    rank: int
    withdraw: bool
    gameId: NotRequired[str]


class Arena(Current):
    variant: Literal["standard"]
    standing: Standings
    podium: NotRequired[Annotated[list[Standing], says("Once it is finished.")]]
    me: NotRequired[OwnStanding]


ARENA = text("arena", "The arena's id.")
LONGEST_WAIT_MINUTES = limits.FURTHEST_START_DAYS * DAY // MINUTE

OPERATIONS = (
    Operation(
        "GET /api/tournament",
        "arenas",
        "List arenas",
        f"Those planned, those running, and the last {MOST_FINISHED_LISTED} that finished.",
        [json(Arenas)],
    ),
    Operation(
        "POST /api/tournament",
        "createArena",
        "Create an arena",
        "For teachers and organisers.",
        [json(Arena)],
        form=[
            number("clockTime", "Each side's minutes.", (0, limits.CLOCK_MINUTES[1]), required=True),
            whole("clockIncrement", "The seconds added for a move.", limits.INCREMENT_SECONDS, required=True),
            number("minutes", "How long it lasts.", limits.ARENA_MINUTES, required=True),
            text("name", "What it is called.", maxLength=LONGEST_TITLE),
            number("waitMinutes", "Until it starts.", (0, LONGEST_WAIT_MINUTES), default=DEFAULT_WAIT_MINUTES),
            whole("startDate", "An instant within a year, in place of `waitMinutes`.", (0,)),
            flag("rated", "Whether its games count for ratings.", default=True),
            flag("berserkable", "Whether players may go berserk.", default=False),
            flag(BOTS, "Whether bots may enter. A class's arena never has them.", default=False),
            flag("house", "Whether house players fill empty boards. It is on by default, and must be off for a group."),
            text("group", "The id of a class or club, whose alone it is then."),
            choice("timeoutRules", "Whose rule decides a flag fall.", Rules, default=Rules.FIDE.value),
        ],
        refusals={
            400: "A variant, `position`, `password`, `teamBattleByTeam`, other `conditions` and turning `streakable` "
            "off are refused by name.",
            404: "There is no such group.",
        },
    ),
    Operation(
        "GET /api/tournament/{arena}",
        "arena",
        "Get an arena",
        replies=[json(Arena)],
        values=[ARENA, whole("page", f"Of the standings, with {ROWS_A_PAGE} on each.", (1,), default=1)],
    ),
    Operation(
        "GET /api/tournament/{arena}/results",
        "arenaResults",
        "Get its results",
        "A line for each player, whatever `Accept` says.",
        [lines(Result)],
        [ARENA, whole("nb", "The most to list.", (1,)), flag("sheet", "Adds `sheet`.", default=False)],
    ),
    Operation(
        "POST /api/tournament/{arena}/join",
        "joinArena",
        "Enter, or come back",
        values=[ARENA],
        refusals={400: "`team` is refused by name.", 403: "A bot enters only where bots are allowed."},
    ),
    Operation("POST /api/tournament/{arena}/withdraw", "pauseInArena", "Pause", values=[ARENA]),
    Operation(
        "POST /api/tournament/{arena}/terminate",
        "endArena",
        "End it",
        "For whoever runs it. The games under way are played out.",
        values=[ARENA],
        form=[flag("void", "Voids those games instead.", default=False)],
    ),
)
