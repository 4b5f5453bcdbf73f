"""Games, as `api/game_shapes.py` writes them."""

from typing import Annotated, Literal, NotRequired, TypedDict

from flagfall.rating.counting import Unrated
from flagfall.verdict.timeout import Rules
from flagfall.web.openapi.operation import Colour, Instant, says
from flagfall.web.openapi.players import House, Named, Player, Speed

Status = Literal["started", "mate", "resign", "stalemate", "draw", "outoftime", "timeout", "noStart", "aborted"]
Winner = Annotated[Colour, says("Absent from a draw, on time too.")]
Days = Annotated[int, says("A correspondence game has this in place of `clock`.")]
Milliseconds = Annotated[int, says("Milliseconds.")]
Seconds = Annotated[int, says("Seconds.")]
Yes = Literal[True]


class Variant(TypedDict):
    key: Literal["standard"]
    name: str
    short: str


class Perf(TypedDict):
    key: Speed
    name: str


class Game(TypedDict):
    id: str
    rated: bool
    speed: Speed
    tournamentId: NotRequired[str]


class GameState(TypedDict):
    """Sent for each move, offer and ending, and when an organiser freezes or resumes the clocks."""

    type: Literal["gameState"]
    moves: Annotated[str, says("All of them, in UCI, with spaces between.")]
    wtime: Milliseconds
    btime: Milliseconds
    winc: Milliseconds
    binc: Milliseconds
    status: Status
    winner: NotRequired[Winner]
    wdraw: NotRequired[Annotated[Yes, says("White offers a draw.")]]
    bdraw: NotRequired[Yes]
    wtakeback: NotRequired[Annotated[Yes, says("White proposes a takeback.")]]
    btakeback: NotRequired[Yes]


class Side(Named):
    rating: NotRequired[int]
    house: House
    berserk: NotRequired[Yes]


class GameClock(TypedDict):
    initial: Milliseconds
    increment: Milliseconds


class GameFull(Game):
    type: Literal["gameFull"]
    variant: Variant
    perf: Perf
    createdAt: Instant
    initialFen: Literal["startpos"]
    clock: NotRequired[GameClock]
    daysPerTurn: NotRequired[Days]
    white: Side
    black: Side
    state: GameState


class OpponentGone(TypedDict):
    type: Literal["opponentGone"]
    gone: bool
    claimWinInSeconds: NotRequired[int]


class NumberedStatus(TypedDict):
    id: int
    name: Status


class Opponent(Player):
    rating: NotRequired[int]
    house: House


class Compatibility(TypedDict):
    bot: bool
    board: bool


class OwnGame(Game):
    """A game as one of its players sees it."""

    gameId: Annotated[str, says("The same as `id`.")]
    fullId: Annotated[str, says("The same as `id`.")]
    variant: Variant
    perf: Speed
    source: Literal["arena", "friend"]
    status: NumberedStatus
    winner: NotRequired[Winner]
    color: Colour
    fen: str
    lastMove: Annotated[str, says("In UCI, and empty before the first.")]
    hasMoved: bool
    isMyTurn: bool
    secondsLeft: int
    opponent: Opponent
    compat: Compatibility
    ratingDiff: NotRequired[int]


class ExportedSide(TypedDict):
    user: Named
    rating: NotRequired[int]
    house: House
    ratingDiff: NotRequired[int]
    berserk: NotRequired[Yes]


class ExportedSides(TypedDict):
    white: ExportedSide
    black: ExportedSide


class ExportedClock(TypedDict):
    initial: Seconds
    increment: Seconds
    totalTime: Annotated[int, says("The seconds that a player is given for 40 moves.")]


class ExportedGame(Game):
    variant: Literal["standard"]
    perf: Speed
    status: Status
    winner: NotRequired[Winner]
    createdAt: Instant
    lastMoveAt: Instant
    players: ExportedSides
    moves: NotRequired[Annotated[str, says("In SAN, with spaces between.")]]
    clocks: NotRequired[Annotated[list[int], says("The centiseconds left after each move.")]]
    pgn: NotRequired[str]
    lastFen: NotRequired[str]
    clock: NotRequired[ExportedClock]
    daysPerTurn: NotRequired[Days]
    timeoutRules: Rules
    explanation: NotRequired[Annotated[str, says("Where a flag's result is a draw, undecided or surprising.")]]
    tournament: NotRequired[Annotated[str, says("The same as `tournamentId`.")]]
    unrated: NotRequired[Annotated[Unrated, says("Why the game changed no rating.")]]
