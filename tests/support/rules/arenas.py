"""Small arenas on injected time."""

from dataclasses import replace
from random import Random

from flagfall.rules.arena.advance import TICK, advancing
from flagfall.rules.arena.plan import Plan
from flagfall.rules.arena.result import Result
from flagfall.rules.arena.state import Arena
from flagfall.rules.game.ending import Ending, Reason
from flagfall.rules.house.roster import BY_ID
from flagfall.rules.timing.berserk import NOBODY
from flagfall.rules.timing.control import TimeControl
from flagfall.rules.timing.units import HOUR, SECOND


def advanced(arena, now, rng):
    return [arena, *advancing(arena, now, rng)][-1]


class Hall:
    def __init__(self, *people, house=False, **plan):
        self.now, self.rng = 0, Random(1)
        blank = Plan("arena", "Test", TimeControl.of(3, 2), HOUR, 0, "organiser", 0, house=house)
        self.arena = Arena.new(replace(blank, **plan))
        self.join(*people)

    def __getitem__(self, player):
        return self.arena.entrants[player]

    def join(self, *people, rating=1000, **options):
        for person in people:
            self.arena = self.arena.joined(person, rating, self.now, connected=True, **options)

    def wait(self, seconds):
        for _ in range(round(seconds * SECOND / TICK)):
            self.now += TICK
            self.arena = advanced(self.arena, self.now, self.rng)
        return self

    def pairing(self, player):
        return self.arena.under_way.get(self[player].game)

    def opponent(self, player):
        pairing = self.pairing(player)
        return pairing and (pairing.black if pairing.white == player else pairing.white)

    def finish(self, player, score=1, reason=Reason.MATE, plies=40, berserk=False):
        pairing = self.pairing(player)
        winner = None if score == 0.5 else (pairing.white == player) == (score == 1)
        sides = NOBODY.joined_by(pairing.white == player) if berserk else NOBODY
        self.arena = self.arena.reported(Result(pairing, Ending(reason, winner, self.now), plies, sides), self.now)

    @property
    def seated(self):
        return {id for id, entrant in self.arena.entrants.items() if id in BY_ID and not entrant.paused}
