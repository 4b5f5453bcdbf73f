"""The rules of one game. Each method returns the next state, or raises `Refused` and changes nothing."""

from typing import Self

import chess
from msgspec import Struct
from msgspec.structs import replace

from flagfall.game.ending import Ending, Reason
from flagfall.game.ruling import Ruling
from flagfall.game.terms import Terms
from flagfall.refusal import Forbidden, Refused
from flagfall.timing.online import OnlineClock
from flagfall.timing.units import SECOND

TIME_TO_COME_BACK = 30 * SECOND
PLIES_BETWEEN_OFFERS = 10
SHORTEST_THREEFOLD_PLIES = 8
PLAIN_UCI = [[origin + target for target in chess.SQUARE_NAMES] for origin in chess.SQUARE_NAMES]


class Game(Struct, frozen=True):
    """`board` is shared between states: `moved` pushes onto it, and whoever discards that state must pop it."""

    terms: Terms
    board: chess.Board
    clock: OnlineClock
    legal: str
    """The legal moves in UCI, with spaces between. Finding them is most of a move's cost, so it is done once."""
    last_san: str = ""
    draw_offer: chess.Color | None = None
    may_offer_from: tuple[int, int] = (0, 0)
    """By colour, the first ply at which that side may offer a draw again."""
    frozen: bool = False
    flagged_at: int | None = None
    ending: Ending | None = None

    @classmethod
    def new(cls, terms: Terms) -> Self:
        board = chess.Board()
        return cls(terms, board, OnlineClock.new(terms.control, terms.first_move_ms), legal_moves(board))

    @property
    def awaits_verdict(self) -> bool:
        return self.flagged_at is not None and self.ending is None

    @property
    def in_play(self) -> bool:
        return self.flagged_at is None and self.ending is None

    def moved(self, player: str, uci: str, now: int, ply: int | None = None, thought_ms: int | None = None) -> "Game":
        """`ply` is the number of plies that the sender had seen, which stops a repeat from counting as a new move."""
        colour = self._colour_in_play(player)
        if self.frozen:
            raise Refused("The organiser has frozen the clocks.")
        if ply is not None and ply != self.clock.plies:
            raise Refused("That move was meant for another position.")
        if colour != self.board.turn:
            raise Refused("It is not your turn.")
        move = self._legal_move(uci)
        clock = self.clock.pressed(now, thought_ms)
        san = self.board.san_and_push(move)
        offer = self.draw_offer if self.draw_offer == colour else None
        game = replace(self, clock=clock, legal=legal_moves(self.board), draw_offer=offer, last_san=san)
        reason = _ending_on_the_board(self.board, can_move=bool(game.legal))
        return game if reason is None else game._ended(reason, colour if reason is Reason.MATE else None, now)

    def running(self, at: int) -> "Game":
        """Starts the mover's time."""
        if self.frozen or not self.in_play:
            return self
        return replace(self, clock=self.clock.with_turn(self.clock.turn.started(at)))

    def resigned(self, player: str, now: int) -> "Game":
        return self._ended(Reason.RESIGNATION, not self._colour_in_play(player), now)

    def draw_offered(self, player: str, now: int) -> "Game":
        """Offers a draw, or accepts the one on offer."""
        colour = self._colour_in_play(player)
        if self.draw_offer is not None:
            return self if self.draw_offer == colour else self._ended(Reason.AGREEMENT, None, now)
        if self.clock.plies < self.may_offer_from[colour]:
            raise Refused(f"You can offer a draw once in {PLIES_BETWEEN_OFFERS // 2} moves.")
        black, white = self.may_offer_from
        again = self.clock.plies + PLIES_BETWEEN_OFFERS
        return replace(self, draw_offer=colour, may_offer_from=(black, again) if colour else (again, white))

    def draw_declined(self, player: str) -> "Game":
        return replace(self, draw_offer=None) if self.draw_offer == (not self._colour_in_play(player)) else self

    def expired(self, now: int) -> "Game":
        """Applies the deadline if it has come, and dates the outcome to the deadline itself."""
        deadline = self.clock.deadline
        if deadline is None or now < deadline:
            return self
        if self.clock.is_first_move:
            return self._ended(Reason.NO_FIRST_MOVE, not self.board.turn, deadline)
        return replace(self._stopped(deadline), flagged_at=deadline, draw_offer=None)

    def judged(self, ruling: Ruling) -> "Game":
        if self.flagged_at is None or self.ending is not None:
            return self
        return replace(self, ending=Ending(ruling.reason, ruling.winner, self.flagged_at, ruling.explanation))

    def found_dead(self, now: int) -> "Game":
        """A dead position stays dead, so the proof outlasts any move or flag that came while it was sought."""
        return self if self.ending else self._ended(Reason.DEAD_POSITION, None, self.flagged_at or now)

    def forfeited(self, player: str, now: int) -> "Game":
        return self._ended(Reason.REMOVED, not self._colour_in_play(player), now) if self.in_play else self

    def voided(self, now: int) -> "Game":
        return self._ended(Reason.VOIDED, None, now) if self.in_play else self

    def frozen_at(self, now: int) -> "Game":
        return replace(self._stopped(now), frozen=True) if self.in_play and not self.frozen else self

    def thawed(self, now: int) -> "Game":
        return replace(self, frozen=False).running(now + TIME_TO_COME_BACK) if self.frozen else self

    def after_outage(self, since: int, now: int) -> "Game":
        """Charges nobody for the time from `since` to `now`. Applying it twice does no harm."""
        return self._stopped(since).running(now + TIME_TO_COME_BACK) if self.in_play and not self.frozen else self

    def _stopped(self, at: int) -> "Game":
        return replace(self, clock=self.clock.with_turn(self.clock.turn.stopped(at)))

    def _ended(self, reason: Reason, winner: chess.Color | None, at: int) -> "Game":
        return replace(self._stopped(at), ending=Ending(reason, winner, at), draw_offer=None, frozen=False)

    def _colour_in_play(self, player: str) -> chess.Color:
        colour = self.terms.colour_of(player)
        if colour is None:
            raise Forbidden("You are not playing in this game.")
        if not self.in_play:
            raise Refused("The game is over." if self.ending else "The flag has fallen.")
        return colour

    def _legal_move(self, uci: str) -> chess.Move:
        if uci in self.legal.split():
            return chess.Move.from_uci(uci)
        try:
            # Castling may also be written as the king taking its rook.
            move = self.board.parse_uci(uci)
        except chess.InvalidMoveError:
            raise Refused("That is not a move. Write it like e2e4, or e7e8q to promote.") from None
        except chess.IllegalMoveError:
            move = chess.Move.null()
        if not move:
            raise Refused(f"{uci} is not legal in this position.")
        return move


def legal_moves(board: chess.Board) -> str:
    moves = board.generate_legal_moves()
    return " ".join([move.uci() if move.promotion else PLAIN_UCI[move.from_square][move.to_square] for move in moves])


def _ending_on_the_board(board: chess.Board, *, can_move: bool) -> Reason | None:
    if not can_move:
        return Reason.MATE if board.is_check() else Reason.STALEMATE
    if board.is_insufficient_material():
        return Reason.INSUFFICIENT_MATERIAL
    if board.halfmove_clock >= 100:
        return Reason.FIFTY_MOVES
    if board.halfmove_clock >= SHORTEST_THREEFOLD_PLIES and board.is_repetition(3):
        return Reason.REPETITION
    return None
