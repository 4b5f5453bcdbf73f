"""Arenas."""

from typing import Annotated

from fastapi import APIRouter, Query
from starlette.responses import Response

from flagfall.arena.state import Phase
from flagfall.bus.arenas import ArenaView
from flagfall.club import limits
from flagfall.club.people import Player, check_teacher
from flagfall.club.services import Club
from flagfall.refusal import Refused
from flagfall.timing.units import DAY, MINUTE
from flagfall.verdict.timeout import Rules
from flagfall.web.api.arena_shapes import live_summary, row, summary
from flagfall.web.api.game_shapes import OK, Json
from flagfall.web.api.streams import NDJSON, line
from flagfall.web.fields import Fields, Sent
from flagfall.web.site import Bearer, OptionalBearer, TheClub

router = APIRouter(prefix="/api/tournament")

ROWS_A_PAGE = 10
DEFAULT_WAIT_MINUTES = 5
ONLY_VALUES = {"variant": "standard", "berserkable": "false", "streakable": "true"}
UNSUPPORTED = ("position", "password", "teamBattleByTeam", "conditions.")


@router.post("")
async def create(club: TheClub, by: Bearer, sent: Sent) -> Json:
    check_teacher(by)
    _refuse_what_we_lack(sent)
    group = sent["group"] or None
    view = await club.arenas.create(
        by,
        sent["name"],
        limits.arena_control(sent.number("clockTime"), sent.number("clockIncrement")),
        limits.arena_length(sent.number("minutes")),
        _start(sent, club.now()),
        rated=sent.flag("rated", default=True),
        house=sent.flag("house", default=group is None),
        group=group,
        timeout_rules=Rules.named(sent["timeoutRules"] or Rules.FIDE),
    )
    return await _in_full(club, view, by, 1)


@router.get("")
async def index(club: TheClub, player: OptionalBearer) -> Json:
    current = await club.arenas.current_as(player)
    return {
        "created": [live_summary(view) for view in current if view.phase is Phase.SCHEDULED],
        "started": [live_summary(view) for view in current if view.phase in (Phase.RUNNING, Phase.CLOSING)],
        "finished": [
            summary(arena.plan, Phase.FINISHED, arena.finished_at, arena.players)
            for arena in await club.arenas.finished(player)
        ],
    }


@router.get("/{arena}")
async def show(club: TheClub, player: OptionalBearer, arena: str, page: Annotated[int, Query(ge=1)] = 1) -> Json:
    return await _in_full(club, await club.arenas.look_as(player, arena), player, page)


@router.get("/{arena}/results")
async def results(
    club: TheClub,
    player: OptionalBearer,
    arena: str,
    nb: Annotated[int | None, Query(ge=1)] = None,
    sheet: bool = False,
) -> Response:
    standings = (await club.arenas.look_as(player, arena)).standings[:nb]
    people = await club.people.seen_by(player, [standing.player for standing in standings])
    rows = (row(standing, people[standing.player], "username", with_sheet=sheet) for standing in standings)
    return Response(b"".join(map(line, rows)), media_type=NDJSON)


@router.post("/{arena}/join")
async def join(club: TheClub, player: Bearer, arena: str) -> Json:
    await club.arenas.join(player, arena)
    return OK


@router.post("/{arena}/withdraw")
async def withdraw(club: TheClub, player: Bearer, arena: str) -> Json:
    await club.arenas.pause(player, arena)
    return OK


@router.post("/{arena}/terminate")
async def terminate(club: TheClub, by: Bearer, arena: str, sent: Sent) -> Json:
    await club.arenas.end(by, arena, void=sent.flag("void"))
    return OK


def _refuse_what_we_lack(sent: Fields) -> None:
    for name, value in sent.values.items():
        if value and (name.startswith(UNSUPPORTED) or value.lower() != ONLY_VALUES.get(name, value.lower())):
            only = f" other than {ONLY_VALUES[name]}" if name in ONLY_VALUES else ""
            raise Refused(f"Flagfall does not support {name}{only}.")


def _start(sent: Fields, now: int) -> int:
    if sent["startDate"]:
        instant = sent.number("startDate")
        limits.check_range("startDate", instant, 0, 10**14, "milliseconds since 1970")
        return round(instant)
    wait = sent.number("waitMinutes", default=DEFAULT_WAIT_MINUTES)
    limits.check_range("waitMinutes", wait, 0, limits.FURTHEST_START_DAYS * DAY / MINUTE, "minutes")
    return now + round(wait * MINUTE)


async def _in_full(club: Club, view: ArenaView, player: Player | None, page: int) -> Json:
    listed = view.standings[(page - 1) * ROWS_A_PAGE : page * ROWS_A_PAGE]
    people = await club.people.seen_by(player, [standing.player for standing in (*listed, *view.podium)])
    rows = {s.player: row(s, people[s.player], "name", with_sheet=True) for s in (*listed, *view.podium)}
    full = {
        **live_summary(view),
        "variant": "standard",
        "standing": {"page": page, "players": [rows[standing.player] for standing in listed]},
    }
    if view.phase is Phase.FINISHED:
        full["podium"] = [rows[standing.player] for standing in view.podium]
    if me := next((standing for standing in view.standings if player and standing.player == player.id), None):
        full["me"] = {"rank": me.rank, "withdraw": me.paused, **({"gameId": me.game} if me.game else {})}
    return full
