"""What an arbiter means by a chess clock's buttons, as a written record that is added up from the top each time."""

from flagfall.rules.timing.control import Kind

SIDES = ("white", "black")


class Record:
    """Lines are ("thought", ms), ("press",) and ("correct", side, time, moves, added).

    Undo strikes out the last press and the thought since it. Corrections are never struck out.
    """

    def __init__(self, control, increment):
        self.control, self.increment, self.lines = control, increment, []

    def undo(self):
        presses = [index for index, line in enumerate(self.lines) if line[0] == "press"][1:]
        if presses:
            self.lines[presses[-1] :] = [line for line in self.lines[presses[-1] :] if line[0] == "correct"]

    def period(self, side, move):
        return self.control.sides[SIDES.index(side)].period_of(move)[0]

    def periods_given(self, side, moves):
        """Each period once, and by the move count alone."""
        control = self.control.sides[SIDES.index(side)]
        return sum(self.period(side, move + 1).base_ms for move in range(1, moves + 1) if control.period_of(move)[1])

    def added_up(self):
        """The side to move, both times and both move counts."""
        turn, delay, time, moves = None, 0, {}, dict.fromkeys(SIDES, 0)
        for side in SIDES:
            first = self.period(side, 1)
            early = self.increment == "before" or (self.increment == "after" and first.base_ms + first.delay_ms == 0)
            time[side] = first.base_ms + early * first.increment_ms
        owed = dict.fromkeys(SIDES, 0)

        def count(side, number):
            gain = self.periods_given(side, number) - self.periods_given(side, moves[side])
            moves[side] = number
            return gain

        for name, *more in self.lines:
            other = "black" if turn == "white" else "white"
            if name == "thought":
                charged = min(time[turn], max(0, more[0] - delay))
                delay = max(0, delay - more[0])
                time[turn] -= charged
                time[other] += charged * (self.control.kind is Kind.HOURGLASS)
            elif name == "press":
                if turn:
                    time[turn] += count(turn, moves[turn] + 1)
                    earned = self.period(turn, moves[turn] + (self.increment == "before")).increment_ms
                    time[turn] += earned * (self.increment != "turn")
                turn, period, owed = other, self.period(other, moves[other] + 1), dict.fromkeys(SIDES, 0)
                time[turn] += period.increment_ms * (self.increment == "turn")
                delay = period.delay_ms
            else:
                side, typed, number, added = more
                balance = time[side] - owed[side] + count(side, moves[side] if number is None else number)
                balance = balance if typed is None else typed
                time[side], owed[side] = max(0, balance) + added, 0 if added else max(0, -balance)
        return turn, [time[side] for side in SIDES], [moves[side] for side in SIDES]
