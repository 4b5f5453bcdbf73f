"""The API's routes that export games."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from dataclasses import replace

import chess
from fastapi import Request

from flagfall.club.archive.service import SPEEDS, Archive, Search
from flagfall.club.games.service import Export, Games
from flagfall.club.privacy.service import Privacy
from flagfall.i18n import verbatim
from flagfall.rules.refusal import NotFound, Refused
from flagfall.web.games.export_format import CLOCKS, PARTS, Form, ManyGames, OneGame
from flagfall.web.server.api.routing import ApiRouter
from flagfall.web.server.api.values import ARENA, GAME, NAME, choice, flag, text, whole
from flagfall.web.server.fields import Fields, Sent, listed_in_body
from flagfall.web.server.site import OptionalBearer, Reader, The

router = ApiRouter("Games")

MOST_IDS = 300


@router.operation("GET /game/export/{game}", "exportGame", GAME, *PARTS, CLOCKS)
async def export_game(request: Request, games: The[Games], viewer: Reader, game: str, sent: Sent) -> OneGame:
    """Export a game"""
    return Form.asked(request, sent).one(await games.export(viewer, game))


@router.operation(
    "POST /api/games/export/_ids",
    "exportGames",
    *PARTS,
    CLOCKS,
    plain_body=f"Up to {MOST_IDS} ids, with commas between.",
)
async def export_these(request: Request, archive: The[Archive], viewer: OptionalBearer) -> ManyGames:
    """Export games by id, leaving out those that are missing or hidden"""
    form, ids = Form.asked(request, Fields(request.query_params)), await listed_in_body(request, "ids", MOST_IDS)
    return form.many(archive.export_these(viewer, ids), "games")


@router.operation("GET /api/user/{name}/current-game", "exportCurrentGame", NAME, *PARTS, CLOCKS)
async def export_current(
    request: Request, archive: The[Archive], viewer: OptionalBearer, name: str, sent: Sent
) -> OneGame:
    """Export a player's live game, or else their latest by correspondence, or else their last"""
    form = Form.asked(request, sent)
    search = Search(player=(await archive.player(viewer, name)).id)
    found = await archive.under_way(viewer, search) or [export async for export in archive.export(viewer, search, 1)]
    if not found:
        raise NotFound(verbatim("That player has no game to show."))
    return form.one(min(found, key=lambda export: export.record.terms.is_correspondence))


@router.operation(
    "GET /api/tournament/{arena}/games", "exportArenasGames", ARENA, text("player", "Only this player's games."), *PARTS
)
async def export_arena(
    request: Request,
    privacy: The[Privacy],
    games: The[Games],
    archive: The[Archive],
    viewer: Reader,
    arena: str,
    sent: Sent,
) -> ManyGames:
    """Export an arena's finished games, newest first and always with their clocks"""
    await privacy.check_tournament(viewer, arena)
    # berserk sends clocks=False here unasked, and programs that use it count on the clocks all the same.
    form = replace(Form.asked(request, sent), clocks=True)
    exports = games.export_tournament(viewer, arena)
    if sent["player"]:
        player = await archive.player(viewer, sent["player"])
        exports = (export async for export in exports if player.id in export.record.terms.players)
    return form.many(exports, arena)


@router.operation(
    "GET /api/games/user/{name}",
    "exportPlayersGames",
    NAME,
    whole("max", "The most to give.", (0,)),
    whole("since", "The earliest instant at which one began.", (0,)),
    whole("until", "The latest instant at which one began.", (0,)),
    text("vs", "The opponent's name."),
    choice("color", "The player's.", ("white", "black")),
    flag("rated", "Only rated games, or only unrated ones."),
    text("perfType", f"Any of `{'`, `'.join(SPEEDS)}`, with commas between."),
    flag("finished", "Includes finished games.", default=True),
    flag("ongoing", "Includes games under way.", default=False),
    flag("analysed", "True gives none, since no game here has an analysis.", default=False),
    choice("sort", "The order.", ("dateDesc", "dateAsc"), default="dateDesc"),
    *PARTS,
    CLOCKS,
)
async def export_player(request: Request, archive: The[Archive], viewer: Reader, name: str, sent: Sent) -> ManyGames:
    """Export a player's games"""
    player = await archive.player(viewer, name)
    search = Search(
        player=player.id,
        colour=_colour(sent["color"]),
        opponent=(await archive.player(viewer, sent["vs"])).id if sent["vs"] else None,
        speeds=_speeds(sent["perfType"]),
        rated=sent.flag("rated") if sent["rated"] else None,
        began_from=sent.whole("since"),
        began_until=sent.whole("until"),
    )
    oldest_first, finished = _is_oldest_first(sent["sort"]), sent.flag("finished", default=True)
    # No game here has an analysis.
    most = 0 if sent.flag("analysed") else sent.whole("max")
    unfinished = await archive.under_way(viewer, search) if sent.flag("ongoing") else []

    async def in_order() -> AsyncGenerator[Export, None]:
        for export in () if oldest_first else unfinished:
            yield export
        if finished:
            rest = archive.export_oldest_first(viewer, search) if oldest_first else archive.export(viewer, search, most)
            async for export in rest:
                yield export
        for export in reversed(unfinished) if oldest_first else ():
            yield export

    return Form.asked(request, sent).many(_first(most, in_order()), player.id)


async def _first(most: int | None, exports: AsyncGenerator[Export, None]) -> AsyncIterator[Export]:
    """A game that ends during the download may be found twice, and is given once."""
    given: set[str] = set()
    async with aclosing(exports):
        while len(given) != most and (export := await anext(exports, None)):
            if export.record.terms.id not in given:
                given.add(export.record.terms.id)
                yield export


def _colour(text: str) -> chess.Color | None:
    if text and text not in ("white", "black"):
        raise Refused(verbatim("color must be white or black."))
    return text == "white" if text else None


def _speeds(text: str) -> tuple[str, ...]:
    speeds = {speed.strip().lower() for speed in text.split(",")} - {""}
    if not speeds <= set(SPEEDS):
        raise Refused(verbatim(f"perfType must be one or more of: {', '.join(SPEEDS)}."))
    return tuple(speeds)


def _is_oldest_first(text: str) -> bool:
    if text not in ("", "dateDesc", "dateAsc"):
        raise Refused(verbatim("sort must be dateDesc or dateAsc."))
    return text == "dateAsc"
