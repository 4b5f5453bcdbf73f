"""Hearing of games, and playing them."""

from dataclasses import replace
from typing import Any, Literal, TypedDict

from flagfall.web.openapi.challenges import Challenge
from flagfall.web.openapi.game_shapes import GameFull, GameState, OpponentGone, OwnGame
from flagfall.web.openapi.operation import Operation, choice, flag, json, lines, text, whole


class GameEvent(TypedDict):
    type: Literal["gameStart", "gameFinish"]
    game: OwnGame


class ChallengeEvent(TypedDict):
    """One that expires is told as cancelled. One that is accepted is told by `gameStart`."""

    type: Literal["challenge", "challengeDeclined", "challengeCanceled"]
    challenge: Challenge


class GamesUnderWay(TypedDict):
    nowPlaying: list[OwnGame]


GAME = text("game", "The game's id.")
ANSWER = choice("answer", "`yes` offers or accepts, and `no` declines.", ("yes", "no"))
NOT_IN_ARENAS = "Outside arenas only."

EVENTS = (
    Operation(
        "GET /api/stream/event",
        "streamEvents",
        "Stream one's games and challenges",
        "It begins with what is current, and stays open. An arena pairs a player only while this or a page is open.",
        [lines(GameEvent, ChallengeEvent)],
    ),
    Operation(
        "GET /api/account/playing",
        "gamesUnderWay",
        "List one's games under way",
        "The live game, if any, and then correspondence games.",
        [json(GamesUnderWay)],
        [whole("nb", "The most to list.", (0,))],
    ),
)

AT_THE_BOARD = (
    Operation(
        "GET /stream/{game}",
        "Stream",
        "Stream a game",
        "The first line is `gameFull`. The stream closes after the state that ends the game.",
        [lines(GameFull, GameState, OpponentGone)],
    ),
    Operation(
        "POST /{game}/move/{uci}",
        "Move",
        "Make a move",
        values=[
            text("uci", "The move, such as `e2e4` or `e7e8q`.", examples=["e2e4"]),
            flag(
                "offeringDraw",
                "Also offers a draw. It agrees to a standing offer instead, unless the move mates.",
                default=False,
            ),
        ],
        refusals={400: "A move that is sent twice changes nothing.", 503: "The clocks are frozen: send it again."},
    ),
    Operation("POST /{game}/resign", "Resign", "Resign"),
    Operation("POST /{game}/draw/{answer}", "Draw", "Offer, accept or decline a draw", values=[ANSWER]),
    Operation(
        "POST /{game}/takeback/{answer}",
        "Takeback",
        "Propose, accept or decline a takeback",
        f"{NOT_IN_ARENAS} The game must be unrated.",
        values=[ANSWER],
    ),
    Operation("POST /{game}/abort", "Abort", "Abort, until both sides have moved", NOT_IN_ARENAS),
    Operation(
        "POST /{game}/claim-victory",
        "Claim",
        "Claim the game from an opponent who has gone",
        f"{NOT_IN_ARENAS} `opponentGone` says when. The path may end in a slash.",
    ),
    Operation(
        "POST /{game}/berserk",
        "Berserk",
        "Go berserk",
        "Before one's first move, in an arena that allows it: half the time and no increment, for an extra point.",
    ),
    Operation("POST /{game}/chat", "Say", "Send chat, which is dropped", "No text passes between players."),
    Operation("GET /{game}/chat", "Chat", "Read the chat, which is always empty", replies=[json(list[dict[str, Any]])]),
)


def played_by(who: str) -> list[Operation]:
    return [
        replace(each, route=each.route.replace(" ", f" /api/{who}/game"), id=who + each.id, values=[GAME, *each.values])
        for each in AT_THE_BOARD
    ]
