"""A game as its page receives it."""

from typing import Any

import chess

from flagfall.bus.games import GameView
from flagfall.web import words


def page_state(view: GameView, viewer: chess.Color | None) -> dict[str, Any]:
    result = None
    if view.ending and view.change:
        unrated = view.change.unrated
        result = {
            "headline": words.headline(view.ending, viewer),
            "reason": words.reason(view.ending, view.turn),
            "unrated": words.UNRATED[unrated] if unrated else None,
            "changes": None if unrated else {"white": view.change.white, "black": view.change.black},
        }
    return {
        "type": "State",
        "positions": view.positions,
        "legal": view.legal,
        "clock": view.clock,
        "draw_offer": view.draw_offer,
        "frozen": view.frozen,
        "awaits_verdict": view.awaits_verdict,
        "result": result,
    }
