"""Arenas."""

from typing import Annotated

from fastapi import APIRouter, Query
from starlette.responses import Response

from flagfall.arena.state import Phase
from flagfall.bus.arenas import MOST_ROWS, ArenaView, Excerpt
from flagfall.club import limits
from flagfall.club.arena_looks import about
from flagfall.club.people import Player, check_teacher
from flagfall.club.services import Club
from flagfall.timing.units import DAY, MINUTE
from flagfall.verdict.timeout import Rules
from flagfall.web.api.access import Director, Entrant
from flagfall.web.api.arena_shapes import live_summary, row, summary
from flagfall.web.api.game_shapes import OK, Json
from flagfall.web.api.lacking import refuse_lacking
from flagfall.web.api.streams import NDJSON, line
from flagfall.web.fields import Fields, Sent
from flagfall.web.site import OptionalBearer, TheClub

router = APIRouter(prefix="/api/tournament")

ROWS_A_PAGE = 10
LAST_PAGE = 10**8
"""Later ones are just as empty, but their numbers might not fit in a message between nodes."""
DEFAULT_WAIT_MINUTES = 5
BOTS = "conditions.bots"
LACKING: dict[str, str | bool | None] = {
    "variant": "standard",
    "streakable": True,
    **dict.fromkeys(("position", "password", "teamBattleByTeam", "conditions")),
}


@router.post("")
async def create(club: TheClub, by: Director, sent: Sent) -> Json:
    check_teacher(by)
    refuse_lacking(sent, LACKING, but=BOTS)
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
        berserk=sent.flag("berserkable"),
        bots=sent.flag(BOTS),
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
    excerpt = Excerpt(ranks=_ranks_on(page), players=about(player).players)
    return await _in_full(club, await club.arenas.look_as(player, arena, excerpt), player, page)


@router.get("/{arena}/results")
async def results(
    club: TheClub,
    player: OptionalBearer,
    arena: str,
    nb: Annotated[int | None, Query(ge=1)] = None,
    sheet: bool = False,
) -> Response:
    top = Excerpt(ranks=(0, nb)) if nb and nb <= MOST_ROWS else None
    standings = (await club.arenas.look_as(player, arena, top)).standings[:nb]
    people = await club.people.seen_by(player, [standing.player for standing in standings])
    rows = (row(standing, people[standing.player], "username", with_sheet=sheet) for standing in standings)
    return Response(b"".join(map(line, rows)), media_type=NDJSON)


@router.post("/{arena}/join")
async def join(club: TheClub, player: Entrant, arena: str, sent: Sent) -> Json:
    """No arena has a password, so any will do. With or without `pairMeAsap`, a player is paired while present."""
    refuse_lacking(sent, {"team": None})
    await club.arenas.join(player, arena)
    return OK


@router.post("/{arena}/withdraw")
async def withdraw(club: TheClub, player: Entrant, arena: str) -> Json:
    await club.arenas.pause(player, arena)
    return OK


@router.post("/{arena}/terminate")
async def terminate(club: TheClub, by: Director, arena: str, sent: Sent) -> Json:
    await club.arenas.end(by, arena, void=sent.flag("void"))
    return OK


def _start(sent: Fields, now: int) -> int:
    if sent["startDate"]:
        instant = sent.number("startDate")
        limits.check_range("startDate", instant, 0, 10**14, "milliseconds since 1970")
        return round(instant)
    wait = sent.number("waitMinutes", default=DEFAULT_WAIT_MINUTES)
    limits.check_range("waitMinutes", wait, 0, limits.FURTHEST_START_DAYS * DAY / MINUTE, "minutes")
    return now + round(wait * MINUTE)


def _ranks_on(page: int) -> tuple[int, int]:
    start = min(page - 1, LAST_PAGE) * ROWS_A_PAGE
    return start, start + ROWS_A_PAGE


async def _in_full(club: Club, view: ArenaView, player: Player | None, page: int) -> Json:
    start, stop = _ranks_on(page)
    listed = [standing for standing in view.standings if start < standing.rank <= stop]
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
