"""Players and games in the shapes that Lichess's clients expect."""

from collections.abc import Mapping
from typing import Any

import chess

from flagfall.bus.games import GameView
from flagfall.club.games import Export
from flagfall.club.people import Player
from flagfall.game.ending import Ending, Reason
from flagfall.game.terms import Terms
from flagfall.game.typed import board_after
from flagfall.timing.categories import lichess_category
from flagfall.timing.control import TimeControl
from flagfall.timing.units import DAY, SECOND

Json = dict[str, Any]

OK = {"ok": True}
STANDARD = {"key": "standard", "name": "Standard", "short": "Std"}
STATUSES = {
    Reason.MATE: "mate",
    Reason.RESIGNATION: "resign",
    Reason.REMOVED: "resign",
    Reason.FLAG: "outoftime",
    Reason.STALEMATE: "stalemate",
    Reason.NO_FIRST_MOVE: "noStart",
    Reason.VOIDED: "aborted",
    Reason.ABORTED: "aborted",
    Reason.ABANDONED: "timeout",
}
STATUS_IDS = {
    "started": 20,
    "aborted": 25,
    "mate": 30,
    "resign": 31,
    "stalemate": 32,
    "timeout": 33,
    "draw": 34,
    "outoftime": 35,
    "noStart": 37,
}


def user(player: Player, name_key: str = "name") -> Json:
    return {"id": player.name.lower(), name_key: player.name, **title(player)}


def title(player: Player) -> Json:
    return {"title": "BOT"} if player.is_bot else {}


def rating(player: Player, value: int) -> Json:
    return {"rating": value} if player.shows_rating else {}


def speed(control: TimeControl) -> str:
    return lichess_category(control).replace("ultrabullet", "ultraBullet")


def perf(control: TimeControl) -> Json:
    key = speed(control)
    return {"key": key, "name": key[0].upper() + key[1:]}


def game_state(view: GameView) -> Json:
    offer = {} if view.draw_offer is None else {"wdraw" if view.draw_offer else "bdraw": True}
    if view.takeback_offer is not None:
        offer["wtakeback" if view.takeback_offer else "btakeback"] = True
    return {
        "type": "gameState",
        "moves": " ".join(view.moves),
        "wtime": view.clock.white_ms,
        "btime": view.clock.black_ms,
        "winc": _increment(view, chess.WHITE),
        "binc": _increment(view, chess.BLACK),
        **_outcome(view.ending),
        **offer,
    }


def opponent_gone(claim_in_ms: int | None) -> Json:
    wait = {} if claim_in_ms is None else {"claimWinInSeconds": -(-claim_in_ms // SECOND)}
    return {"type": "opponentGone", "gone": claim_in_ms is not None, **wait}


def game_full(view: GameView, people: Mapping[str, Player]) -> Json:
    terms = view.terms
    return {
        "type": "gameFull",
        **_common(terms),
        "perf": perf(terms.control),
        "createdAt": terms.created_at,
        "initialFen": "startpos",
        **_clock(terms, 1),
        "white": {**_seat(people[terms.white], terms.white_rating), **_berserk(view.berserk.white)},
        "black": {**_seat(people[terms.black], terms.black_rating), **_berserk(view.berserk.black)},
        "state": game_state(view),
    }


def own_game(view: GameView, colour: chess.Color, people: Mapping[str, Player]) -> Json:
    """A game as one of its players sees it, in the event stream and in the list of games under way."""
    terms, moves, outcome = view.terms, view.moves, _outcome(view.ending)
    change = view.change if people[terms.player(colour)].shows_rating else None
    return {
        **_common(terms),
        **outcome,
        "status": {"id": STATUS_IDS[outcome["status"]], "name": outcome["status"]},
        "gameId": terms.id,
        "fullId": terms.id,
        "color": chess.COLOR_NAMES[colour],
        "fen": board_after(moves).fen(),
        "lastMove": view.positions[-1].uci,
        "hasMoved": view.has_moved(colour),
        "isMyTurn": view.in_play and view.turn == colour,
        "secondsLeft": (view.clock.white_ms if colour else view.clock.black_ms) // SECOND,
        "perf": speed(terms.control),
        "source": "arena" if terms.arena else "friend",
        "opponent": _seat(people[terms.player(not colour)], terms.rating(not colour), "username"),
        "compat": {"bot": True, "board": True},
        **({"ratingDiff": change.of(colour)} if change and not change.unrated else {}),
    }


def exported(export: Export) -> Json:
    record, board = export.record, chess.Board()
    terms, change = record.terms, record.change
    rated = terms.rated and not (change and change.unrated)
    return {
        **_common(terms),
        **_outcome(record.ending),
        "rated": rated,
        "variant": "standard",
        "perf": speed(terms.control),
        "createdAt": terms.created_at,
        "lastMoveAt": record.plies[-1].played_at if record.plies else terms.created_at,
        "players": {
            chess.COLOR_NAMES[colour]: {
                "user": user(player),
                **rating(player, terms.rating(colour)),
                "house": player.is_house,
                **_berserk(record.berserk.of(colour)),
                **({"ratingDiff": change.of(colour)} if change and rated and player.shows_rating else {}),
            }
            for colour, player in zip(chess.COLORS, (export.white, export.black), strict=True)
        },
        "moves": " ".join(board.san_and_push(chess.Move.from_uci(ply.uci)) for ply in record.plies),
        "clocks": [ply.remaining_ms // 10 for ply in record.plies],
        **_clock(terms, SECOND, with_total=True),
        "timeoutRules": terms.timeout_rules,
        **({"explanation": record.ending.explanation} if record.ending and record.ending.explanation else {}),
        **({"tournament": terms.arena} if terms.arena else {}),
        **({"unrated": change.unrated} if change and change.unrated else {}),
    }


def _common(terms: Terms) -> Json:
    arena = {"tournamentId": terms.arena} if terms.arena else {}
    return {"id": terms.id, "variant": STANDARD, "rated": terms.rated, "speed": speed(terms.control), **arena}


def _clock(terms: Terms, unit: int, *, with_total: bool = False) -> Json:
    control = terms.control
    if terms.is_correspondence:
        return {"daysPerTurn": control.move_ms // DAY}
    total = {"totalTime": control.credited_by(40) // unit} if with_total else {}
    return {
        "clock": {"initial": control.first.base_ms // unit, "increment": control.first.increment_ms // unit, **total}
    }


def _increment(view: GameView, colour: chess.Color) -> int:
    if view.terms.is_correspondence:
        return 0
    return view.berserk.control_of(colour, view.terms.control).first.increment_ms


def _berserk(has_gone: bool) -> Json:
    return {"berserk": True} if has_gone else {}


def _seat(player: Player, at_the_start: int, name_key: str = "name") -> Json:
    return {**user(player, name_key), **rating(player, at_the_start), "house": player.is_house}


def _outcome(ending: Ending | None) -> Json:
    if ending is None:
        return {"status": "started"}
    winner = {} if ending.winner is None else {"winner": chess.COLOR_NAMES[ending.winner]}
    return {"status": STATUSES.get(ending.reason, "draw"), **winner}
