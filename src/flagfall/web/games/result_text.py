"""A game's result, its reason, and why it is unrated, as messages for its page."""

import chess

from flagfall.i18n import Message, many, msg, sentences
from flagfall.rules.game.ending import Ending, Reason
from flagfall.rules.rating.counting import RATED_A_DAY_AGAINST_ONE, Unrated
from flagfall.rules.verdict.position import side_name
from flagfall.rules.verdict.timeout import Rules

UNRATED = {
    Unrated.CASUAL: msg("Not rated: this game is just for fun."),
    Unrated.NOT_PLAYED_OUT: msg("Not rated: the game was not played out."),
    Unrated.HOUSE_ONLY: msg("Not rated: two house players."),
    Unrated.REPEATED_WIN: msg("Not rated: these moves repeat an earlier win over a house player."),
    Unrated.DAILY_LIMIT: many(
        "Not rated: only {count} games a day against the same house player are.", count=RATED_A_DAY_AGAINST_ONE
    ),
}
HOUSE_EXCEPTIONS = (Unrated.REPEATED_WIN, Unrated.DAILY_LIMIT)


def unrated(why: Unrated, *, in_arena: bool) -> Message:
    return sentences(UNRATED[why], msg("The arena points stand.") if in_arena and why in HOUSE_EXCEPTIONS else None)


def headline(ending: Ending, viewer: chess.Color | None) -> Message:
    if ending.winner is None:
        return {Reason.VOIDED: msg("Game voided"), Reason.ABORTED: msg("Game aborted")}.get(ending.reason, msg("Draw"))
    if viewer is None:
        return msg("{side} won", side=side_name(ending.winner))
    return msg("You won") if viewer == ending.winner else msg("You lost")


def reason(ending: Ending, to_move: chess.Color, rules: Rules) -> Message:
    loser, mover, waiter = side_name(not ending.winner), side_name(to_move), side_name(not to_move)
    match ending.reason:
        case Reason.FLAG if ending.winner is None and rules is Rules.FIDE:
            return msg(
                "{mover} ran out of time, but {waiter} could never have given checkmate.", mover=mover, waiter=waiter
            )
        case Reason.FLAG if ending.winner is None:
            return msg(
                "{mover} ran out of time, but by this arena's rules {waiter} has too few pieces to win.",
                mover=mover,
                waiter=waiter,
            )
        case Reason.ABANDONED if ending.winner is None:
            return msg(
                "{mover} left the game. {waiter} claimed a draw, or has too few pieces to checkmate.",
                mover=mover,
                waiter=waiter,
            )
    return {
        Reason.MATE: msg("Checkmate."),
        Reason.RESIGNATION: msg("{loser} resigned.", loser=loser),
        Reason.FLAG: msg("{loser} ran out of time.", loser=loser),
        Reason.STALEMATE: msg("Stalemate: {mover} has no legal move, and is not in check.", mover=mover),
        Reason.AGREEMENT: msg("Both players agreed to a draw."),
        Reason.REPETITION: msg("The same position came up three times."),
        Reason.FIFTY_MOVES: msg("Fifty moves went by with no capture and no pawn move."),
        Reason.INSUFFICIENT_MATERIAL: msg("Neither side has enough pieces left to checkmate."),
        Reason.DEAD_POSITION: msg(
            "Neither side can ever checkmate from here, whatever moves are played: a dead position."
        ),
        Reason.NO_FIRST_MOVE: msg("{loser} did not make a first move in time.", loser=loser),
        Reason.REMOVED: msg("The organiser removed {loser} from the arena.", loser=loser),
        Reason.VOIDED: msg("The organiser ended the arena, and this game does not count."),
        Reason.ABORTED: msg("The game was called off before both sides had moved."),
        Reason.ABANDONED: msg("{mover} left the game.", mover=mover),
    }[ending.reason]
