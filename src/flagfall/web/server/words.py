"""Results and amounts in plain words."""

import chess

from flagfall.rules.game.ending import Ending, Reason
from flagfall.rules.rating.counting import RATED_A_DAY_AGAINST_ONE, Unrated
from flagfall.rules.timing.units import MINUTE, SECOND
from flagfall.rules.verdict.position import side_name
from flagfall.rules.verdict.timeout import Rules

REASONS = {
    Reason.MATE: "Checkmate.",
    Reason.RESIGNATION: "{loser} resigned.",
    Reason.FLAG: "{loser} ran out of time.",
    Reason.STALEMATE: "Stalemate: {mover} has no legal move, and is not in check.",
    Reason.AGREEMENT: "Both players agreed to a draw.",
    Reason.REPETITION: "The same position came up three times.",
    Reason.FIFTY_MOVES: "Fifty moves went by with no capture and no pawn move.",
    Reason.INSUFFICIENT_MATERIAL: "Neither side has enough pieces left to checkmate.",
    Reason.DEAD_POSITION: "Neither side can ever checkmate from here, whatever moves are played: a dead position.",
    Reason.NO_FIRST_MOVE: "{loser} did not make a first move in time.",
    Reason.REMOVED: "The organiser removed {loser} from the arena.",
    Reason.VOIDED: "The organiser ended the arena, and this game does not count.",
    Reason.ABORTED: "The game was called off before both sides had moved.",
    Reason.ABANDONED: "{mover} left the game.",
}
DRAWN_ON_LEAVING = "{mover} left the game. {waiter} claimed a draw, or has too few pieces to checkmate."
DRAWN_ON_TIME_BY_FIDE = "{mover} ran out of time, but {waiter} could never have given checkmate."
DRAWN_ON_TIME = "{mover} ran out of time, but by this arena's rules {waiter} has too few pieces to win."

UNRATED = {
    Unrated.CASUAL: "Not rated: this game is just for fun.",
    Unrated.NOT_PLAYED_OUT: "Not rated: the game was not played out.",
    Unrated.HOUSE_ONLY: "Not rated: two house players.",
    Unrated.REPEATED_WIN: "Not rated: these moves repeat an earlier win over a house player.",
    Unrated.DAILY_LIMIT: f"Not rated: only {RATED_A_DAY_AGAINST_ONE} games a day against the same house player are.",
}
HOUSE_EXCEPTIONS = (Unrated.REPEATED_WIN, Unrated.DAILY_LIMIT)


def unrated(why: Unrated, *, in_arena: bool) -> str:
    return UNRATED[why] + (" The arena points stand." if in_arena and why in HOUSE_EXCEPTIONS else "")


def headline(ending: Ending, viewer: chess.Color | None) -> str:
    if ending.winner is None:
        return {Reason.VOIDED: "Game voided", Reason.ABORTED: "Game aborted"}.get(ending.reason, "Draw")
    if viewer is None:
        return f"{side_name(ending.winner)} won"
    return "You won" if viewer == ending.winner else "You lost"


def reason(ending: Ending, to_move: chess.Color, rules: Rules) -> str:
    sentence = REASONS[ending.reason]
    if ending.reason is Reason.FLAG and ending.winner is None:
        sentence = DRAWN_ON_TIME_BY_FIDE if rules is Rules.FIDE else DRAWN_ON_TIME
    if ending.reason is Reason.ABANDONED and ending.winner is None:
        sentence = DRAWN_ON_LEAVING
    return sentence.format(loser=side_name(not ending.winner), mover=side_name(to_move), waiter=side_name(not to_move))


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}" + ("" if number == 1 else "s")


def duration(ms: int) -> str:
    if ms >= MINUTE and ms % (MINUTE // 2) == 0:
        return counted(ms / MINUTE, "minute")
    return counted(ms / SECOND, "second")


def countdown(ms: int) -> str:
    minutes, seconds = divmod(-(-ms // SECOND), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
