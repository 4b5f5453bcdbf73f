"""An hour of the real arena rules on injected time, with people who come and go."""

import heapq
from collections import defaultdict
from dataclasses import dataclass, field
from random import Random

from flagfall.rules.arena.advance import TICK
from flagfall.rules.arena.plan import Plan
from flagfall.rules.arena.result import Result
from flagfall.rules.arena.state import Arena
from flagfall.rules.game.ending import Ending, Reason
from flagfall.rules.house.roster import BY_ID
from flagfall.rules.timing.control import TimeControl
from flagfall.rules.timing.units import HOUR, MINUTE, SECOND
from flagfall.rules.tournament import Phase
from tests.support.rules.arenas import advanced


@dataclass
class Evening:
    """What an onlooker wrote down. None of it is read from the arena's own bookkeeping."""

    arena: Arena
    results: list = field(default_factory=list)
    games: dict = field(default_factory=lambda: defaultdict(list))
    longest_wait: int = 0

    def colours(self, player):
        return [pairing.white == player for pairing in self.games[player]]

    def opponents(self, player):
        return [p.black if p.white == player else p.white for p in self.games[player]]

    @property
    def people(self):
        return [player for player in self.games if player not in BY_ID]


def _comings_and_goings(rng, player):
    at = rng.randrange(-MINUTE, 0) if rng.random() < 0.6 else rng.randrange(40 * MINUTE)
    yield at, "join", player
    while (at := at + round(rng.expovariate(1 / (25 * MINUTE))) + 1) < HOUR:
        away, back = rng.choice([("pause", "join"), ("close", "open")])
        yield at, away, player
        if rng.random() < 0.2:
            return
        at += rng.randrange(5 * SECOND, 6 * MINUTE)
        yield at, back, player


def _result(rng, pairing, strengths, now):
    white, black = (strengths.get(player) or BY_ID[player].strength for player in pairing.players)
    winner = None if rng.random() < 0.1 else rng.random() < 1 / (1 + 10 ** ((black - white) / 400))
    ending = Ending(Reason.AGREEMENT if winner is None else Reason.MATE, winner, now + rng.randrange(*GAME_LENGTHS))
    return Result(pairing, ending, rng.randrange(8, 120))


GAME_LENGTHS = (30 * SECOND, 8 * MINUTE)


def simulate(people, seed, *, house=True, come_and_go=True):
    rng = Random(seed)
    evening = Evening(Arena.new(Plan("arena", "Evening", TimeControl.of(3, 2), HOUR, 0, "o", -HOUR, house=house)))
    strengths = {f"p{number}": rng.randrange(400, 1900) for number in range(people)}
    agenda = [
        event
        for player in strengths
        for event in (_comings_and_goings(rng, player) if come_and_go else [(-MINUTE, "join", player)])
    ]
    heapq.heapify(agenda)
    pending, playing, wants, gone_at, free_since = {}, set(), set(), {}, {}
    arena, now = evening.arena, -MINUTE
    while arena.phase(now) is not Phase.FINISHED:
        while agenda and agenda[0][0] <= now:
            _, action, who = heapq.heappop(agenda)
            if action == "result":
                result = pending.pop(who)
                arena = arena.reported(result, now)
                evening.results.append(result)
                playing -= set(result.pairing.players)
            elif action == "join" and now < HOUR:
                arena = arena.joined(who, strengths[who], now, connected=True)
                wants.add(who)
            elif action == "pause" and now < HOUR:
                arena = arena.paused(who)
                wants.discard(who)
            elif action in ("open", "close"):
                arena = arena.seen(who, now, connected=action == "open")
                gone_at[who] = now + 20 * SECOND if action == "close" else 2 * HOUR
        free = {who for who in wants - playing if now <= gone_at.get(who, now)} if 0 <= now < HOUR else set()
        free_since = {who: free_since.get(who, now) for who in free}
        evening.longest_wait = max(evening.longest_wait, now - min(free_since.values(), default=now))
        arena = advanced(arena, now, rng)
        for game in sorted(arena.under_way.keys() - pending.keys()):
            pairing = arena.under_way[game]
            for player in pairing.players:
                assert player not in playing, "two games at once"
                assert player in free or player in BY_ID, "paired while paused, absent, or outside the hour"
                evening.games[player].append(pairing)
                playing.add(player)
            pending[game] = _result(rng, pairing, strengths, now)
            heapq.heappush(agenda, (pending[game].ending.at, "result", game))
        now += TICK
    evening.arena = arena
    return evening
