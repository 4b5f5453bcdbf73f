"""Games on injected time."""

from flagfall.rules.game.rules import Game
from flagfall.rules.game.terms import SINGLE_GAME_ALLOWS, Terms
from flagfall.rules.timing.control import TimeControl

SCHOLARS_MATE = "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7"
FOOLS_MATE = "f2f3 e7e5 g2g4 d8h4"
LONE_KNIGHT = (
    "c2c4 b8c6 d2d4 c6d4 d1b3 d4b3 c4c5 b3c1 b2b3 c1b3 c5c6 b3a1 h2h3 d7c6 g2g4 c8g4 f2f3 g4h3 f1g2 h3g2 h1h6 g7h6 "
    "b1d2 d8d2 e1f2 d2a2 f2e3 a2e2 e3d4 g2f3 d4c5"
)
"""Black is to move, with much left. White has a king and a knight."""
QUEEN_MUST_BE_TAKEN = (
    "b2b3 d7d5 c2c4 d5c4 g2g4 c8g4 d2d4 d8d4 c1h6 g4e2 b1d2 d4a1 f2f3 c4b3 d2c4 e2f3 c4b2 a1b2 f1g2 g7h6 g1e2 f3e2 "
    "g2c6 b7c6 h1f1 b3a2 f1f3 e2f3 d1d3 b2h2 d3d8"
)
"""Black is to move, and every legal move takes White's last piece."""
LOCKED = (
    "e2e4 e7e5 b1a3 f8a3 f1a6 b8a6 d2d4 d8g5 c1g5 a3e7 g5e7 e8e7 a1c1 a6b8 d1d2 g8h6 d2h6 b8c6 h6c6 d7d6 g1h3 c8h3 "
    "c6e8 e7e8 h1f1 e8d7 b2b4 h8g8 a2a4 d7e8 c1a1 a8d8 g2g4 h3f1 e1f1 e8d7 c2c4 h7h6 a1a3 d7e7 d4d5 b7b6 f1g1 e7d7 "
    "g1g2 d8f8 a3c3 c7c5 b4b5 g8h8 c3f3 g7g5 f3f6 f8g8 f6e6 g8g6 e6g6 h8g8 g6g8 f7f6 g8e8 d7e8 h2h4 a7a5 g2g3 e8d8 "
    "f2f4 d8c7 f4f5 c7d7 h4h5"
)
"""The last move locks all sixteen pawns, with only the kings besides."""


def terms(id="game", white="white", black="black", control=None, rated=True, at=0):
    return Terms(
        id,
        white,
        black,
        1000,
        1000,
        control or TimeControl.of(3, 2),
        30_000,
        rated,
        None,
        at,
        allows=SINGLE_GAME_ALLOWS,
    )


def played(moves, game=None, now=0):
    """Plays the moves at one instant, so that they cost no time."""
    game = game or Game.new(terms()).running(now)
    for uci in moves.split():
        game = game.moved(game.terms.player(game.turn), uci, now).running(now)
    return game
