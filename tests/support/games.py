"""Games on injected time."""

from flagfall.game.rules import Game
from flagfall.game.terms import Terms
from flagfall.timing.control import TimeControl

SCHOLARS_MATE = "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7"
FOOLS_MATE = "f2f3 e7e5 g2g4 d8h4"


def terms(id="game", white="white", black="black", control=None, rated=True, at=0):
    return Terms(id, white, black, 1000, 1000, control or TimeControl.of(3, 2), 30_000, rated, None, at)


def played(moves, game=None, now=0):
    """Plays the moves at one instant, so that they cost no time."""
    game = game or Game.new(terms()).running(now)
    for uci in moves.split():
        game = game.moved(game.terms.player(game.board.turn), uci, now).running(now)
    return game
