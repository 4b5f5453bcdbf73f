"""A chess clock. Its twin is engine.ts with game.ts in frontend/clock/rules; a test holds them to the millisecond."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from flagfall.rules.timing.control import Kind, TimeControl

Side = Literal["white", "black"]
IncrementTime = Literal["before", "turn", "after"]

MOST_MOVES = 9999


class State(Struct, frozen=True):
    """Both sides as they stood at `since`, or as they stand while that is None."""

    mover_ms: int = 0
    waiter_ms: int = 0
    mover_moves: int = 0
    waiter_moves: int = 0
    turn: Side | None = None
    """None before the start, when White counts as the mover."""
    delay_ms: int = 0
    since: int | None = None
    fell_at: int | None = None
    owed_ms: tuple[int, int] = (0, 0)
    """What a lowered move count could not take from White and Black. It is kept until the next press."""


UNSET = State()


class Correction(Struct, frozen=True):
    side: Side
    remaining_ms: int | None
    moves: int | None
    added_ms: int


class Press(Struct, frozen=True):
    """The clock just before a move's press, paused, and the corrections made since that press."""

    before: State
    corrections: tuple[Correction, ...] = ()


class Clock(Struct, frozen=True):
    """An immutable clock that is handed its time: `now` is integer milliseconds from any steady source.

    `increment` says when a move's increment is added: "before" it, as soon as the player's last move is made (FIDE);
    when that player's "turn" begins; or "after" it, as online. A control that no clock can run is a ValueError.
    """

    control: TimeControl
    increment: IncrementTime = "before"
    _state: State = UNSET
    _presses: tuple[Press, ...] = ()

    def __post_init__(self) -> None:
        if self._state is not UNSET:
            return
        if self.control.kind not in (Kind.CLOCK, Kind.ODDS, Kind.HOURGLASS) or not self.control.periods:
            raise ValueError(f"A clock needs periods or an hourglass, and this {self.control.kind} control has none.")
        if self.increment not in get_args(IncrementTime):
            raise ValueError(f"The increment comes 'before', at the 'turn' or 'after', not {self.increment!r}.")
        white, black = map(self._starting_ms, self.control.sides)
        force_setattr(self, "_state", State(white, black, delay_ms=self.control.first.delay_ms))

    @property
    def turn(self) -> Side | None:
        """The side to move; None until the first press."""
        return self._state.turn

    @property
    def flag_at(self) -> int | None:
        """The instant at which the mover's flag falls, or fell. None while the clock is stopped with time left."""
        state = self._state
        return state.fell_at if state.since is None else state.since + state.delay_ms + state.mover_ms

    def flagged(self, now: int) -> Side | None:
        """The side whose time has run out. Reaching zero is enough."""
        return None if self._at(now).fell_at is None else self._state.turn

    def running(self, now: int) -> bool:
        return self._at(now).since is not None

    def remaining_ms(self, side: Side, now: int) -> int:
        """Main time, without the delay. Never negative."""
        state = self._at(now)
        return state.mover_ms if self._is_mover(side) else state.waiter_ms

    def delay_ms(self, side: Side, now: int) -> int:
        """What is left of the mover's delay, or all that the other side's next move will have."""
        if self._is_mover(side):
            return self._at(now).delay_ms
        return self._control_of(side).period_of(self._state.waiter_moves + 1)[0].delay_ms

    def moves(self, side: Side) -> int:
        """How many moves that side has completed."""
        return self._state.mover_moves if self._is_mover(side) else self._state.waiter_moves

    def pressed(self, now: int) -> "Clock":
        """The first press starts White, and each later one ends a move. Paused or flagged, it does nothing."""
        state = self._at(now)
        if state.turn is None:
            return self._begun("white", now, state.mover_ms, state.waiter_ms, state.mover_moves, state.waiter_moves)
        if state.since is None:
            return self._with(state)
        control, move = self._control_of(state.turn), state.mover_moves + 1
        period, completes = control.period_of(move)
        following = control.period_of(move + 1)[0] if completes else period
        left = state.mover_ms + (following.base_ms if completes else 0)
        if self.increment != "turn":
            left += (following if self.increment == "before" else period).increment_ms
        other: Side = "black" if state.turn == "white" else "white"
        begun = self._begun(other, state.since, state.waiter_ms, left, state.waiter_moves, move)
        return replace(begun, _presses=(*self._presses, Press(replace(state, since=None))))

    def paused(self, now: int) -> "Clock":
        return self._with(replace(self._at(now), since=None))

    def resumed(self, now: int) -> "Clock":
        """Goes on with what was left of the delay. It does nothing before the start, or while a flag is down."""
        state = self._state
        if state.turn is None or state.since is not None or state.fell_at is not None:
            return self
        return self._with(replace(state, since=now))

    def corrected(
        self, side: Side, now: int, *, remaining_ms: int | None = None, moves: int | None = None, added_ms: int = 0
    ) -> "Clock":
        """Pauses, sets one side's main time or completed moves, and then adds `added_ms`, as for a penalty.

        A new move count alone adds or takes back the time of each period that it crosses into or out of. Giving time
        to a flagged side raises its flag.
        """
        if min(remaining_ms or 0, added_ms) < 0:
            raise ValueError("A time cannot be negative.")
        if moves is not None and not 0 <= moves <= MOST_MOVES:
            raise ValueError(f"A move count is from 0 to {MOST_MOVES}.")
        return self._amended(Correction(side, remaining_ms, moves, added_ms), now)

    def undone(self, now: int) -> "Clock":
        """Returns, paused, to the instant before the last move's press, and makes the corrections since then again.

        So a time or a move count that was set stands as it was set, and added time stays added. Before the first move
        it does nothing.
        """
        if not self._presses:
            return self
        last = self._presses[-1]
        clock = Clock(self.control, self.increment, last.before, self._presses[:-1])
        for correction in last.corrections:
            clock = clock._amended(correction, now)
        return clock

    def _amended(self, correction: Correction, now: int) -> "Clock":
        noted = (replace(last, corrections=(*last.corrections, correction)) for last in self._presses[-1:])
        return Clock(self.control, self.increment, self._corrected(correction, now), (*self._presses[:-1], *noted))

    def _corrected(self, correction: Correction, now: int) -> State:
        side, balance = correction.side, correction.remaining_ms
        state, control = replace(self._at(now), since=None), self._control_of(side)
        moves = self.moves(side) if correction.moves is None else correction.moves
        if balance is None:
            crossed = _later_periods_ms(control, moves) - _later_periods_ms(control, self.moves(side))
            balance = self.remaining_ms(side, now) + crossed - state.owed_ms[side == "black"]
        remaining_ms = max(0, balance) + correction.added_ms
        owed = 0 if correction.added_ms else max(0, -balance)
        state = replace(state, owed_ms=(owed, state.owed_ms[1]) if side == "white" else (state.owed_ms[0], owed))
        if not self._is_mover(side):
            return replace(state, waiter_ms=remaining_ms, waiter_moves=moves)
        fell_at = None
        if state.turn is not None and remaining_ms + state.delay_ms == 0:
            fell_at = now if state.fell_at is None else state.fell_at
        return replace(state, mover_ms=remaining_ms, mover_moves=moves, fell_at=fell_at)

    def _at(self, now: int) -> State:
        state = self._state
        if state.since is None:
            return state
        limit = state.delay_ms + state.mover_ms
        elapsed = min(max(0, now - state.since), limit)
        charged = max(0, elapsed - state.delay_ms)
        reached = state.since + elapsed
        return State(
            state.mover_ms - charged,
            state.waiter_ms + (charged if self.control.kind is Kind.HOURGLASS else 0),
            state.mover_moves,
            state.waiter_moves,
            state.turn,
            max(0, state.delay_ms - elapsed),
            None if elapsed == limit else reached,
            reached if elapsed == limit else None,
            state.owed_ms,
        )

    def _begun(self, side: Side, at: int, own_ms: int, other_ms: int, own_moves: int, other_moves: int) -> "Clock":
        period = self._control_of(side).period_of(own_moves + 1)[0]
        if self.increment == "turn":
            own_ms += period.increment_ms
        return self._with(State(own_ms, other_ms, own_moves, other_moves, side, period.delay_ms, at))

    def _starting_ms(self, control: TimeControl) -> int:
        first = control.first
        # With nothing else to live on, the first move would flag before it could earn its increment.
        advanced = self.increment == "before" or (self.increment == "after" and not first.base_ms + first.delay_ms)
        return first.base_ms + (first.increment_ms if advanced else 0)

    def _control_of(self, side: Side) -> TimeControl:
        return self.control.sides[side == "black"]

    def _is_mover(self, side: Side) -> bool:
        if side not in ("white", "black"):
            raise ValueError(f"A side is 'white' or 'black', not {side!r}.")
        return side == (self._state.turn or "white")

    def _with(self, state: State) -> "Clock":
        return Clock(self.control, self.increment, state, self._presses)


def _later_periods_ms(control: TimeControl, moves: int) -> int:
    """The time of the periods after the first that a player has been given once `moves` moves are complete."""
    return sum(control.period_of(move + 1)[0].base_ms for move in range(1, moves + 1) if control.period_of(move)[1])
