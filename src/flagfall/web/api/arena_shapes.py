"""Arenas in the shapes that Lichess's clients expect."""

from flagfall.arena.plan import Plan
from flagfall.arena.state import Phase
from flagfall.bus.arenas import ArenaView, Standing
from flagfall.club.people import Player
from flagfall.timing.units import MINUTE, SECOND
from flagfall.web.api.game_shapes import STANDARD, Json, perf, rating, title

STATUS_IDS = {Phase.SCHEDULED: 10, Phase.RUNNING: 20, Phase.CLOSING: 20, Phase.FINISHED: 30}
COUNTDOWNS = {Phase.SCHEDULED: "secondsToStart", Phase.RUNNING: "secondsToFinish", Phase.CLOSING: "secondsToFinish"}


def summary(plan: Plan, phase: Phase, finishes_at: int, players: int) -> Json:
    period = plan.control.first
    minutes = plan.length_ms / MINUTE
    return {
        "id": plan.id,
        "fullName": plan.name,
        "system": "arena",
        "minutes": int(minutes) if minutes.is_integer() else minutes,
        "clock": {"limit": period.base_ms // SECOND, "increment": period.increment_ms // SECOND},
        "rated": plan.rated,
        "house": plan.house,
        "berserkable": plan.berserk,
        "botsAllowed": plan.bots,
        "conditions": {"bots": plan.bots},
        **({"group": plan.group} if plan.group else {}),
        "timeoutRules": plan.timeout_rules,
        "variant": STANDARD,
        "perf": perf(plan.control),
        "startsAt": plan.starts_at,
        "finishesAt": finishes_at,
        "nbPlayers": players,
        "status": STATUS_IDS[phase],
        "isStarted": phase is not Phase.SCHEDULED,
        "isFinished": phase is Phase.FINISHED,
    }


def live_summary(view: ArenaView) -> Json:
    countdown = {COUNTDOWNS[view.phase]: -(-view.countdown_ms // SECOND)} if view.phase in COUNTDOWNS else {}
    return {
        **summary(view.plan, view.phase, view.ends_at, view.field_size),
        **countdown,
        "isCancelled": view.cancelled,
        "isFrozen": view.frozen,
        "pairingsClosed": view.phase in (Phase.CLOSING, Phase.FINISHED),
    }


def row(standing: Standing, player: Player, name_key: str, *, with_sheet: bool) -> Json:
    sheet = standing.sheet
    scores = "".join(str(mark.points) for mark in reversed(sheet.marks))
    return {
        "rank": standing.rank,
        "score": sheet.points,
        **rating(player, player.rating.shown),
        name_key: player.name,
        **title(player),
        "house": player.is_house,
        **({"withdraw": True} if standing.paused and not player.is_house else {}),
        **({"sheet": {"scores": scores, "fire": sheet.on_fire}} if with_sheet else {}),
    }
