"""An arena as the world outside its room sees it."""

from flagfall.arena.standings import standings
from flagfall.arena.state import Arena, Phase
from flagfall.bus.arenas import ArenaView, Standing


def view_of(arena: Arena, seq: int, now: int) -> ArenaView:
    time, phase = arena.timeline.time(now), arena.phase(now)
    field = standings(arena)
    games = dict.fromkeys([*(entrant.game for entrant in field if entrant.game), *arena.under_way])
    return ArenaView(
        seq=seq,
        plan=arena.plan,
        phase=phase,
        frozen=arena.is_frozen,
        countdown_ms={Phase.SCHEDULED: -time, Phase.RUNNING: arena.closes_at - time}.get(phase, 0),
        ends_at=now + arena.closes_at - time,
        standings=tuple(
            Standing(entrant.id, rank, entrant.sheet, entrant.status(time), entrant.paused, entrant.game)
            for rank, entrant in enumerate(field, 1)
        ),
        removed=tuple(entrant.id for entrant in arena.entrants.values() if entrant.removed),
        under_way=tuple(arena.under_way[game] for game in games),
    )
