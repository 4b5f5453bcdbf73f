"""An arena's pages: for players, for the projector, and the desk of whoever runs it."""

from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import Response

from flagfall.club.accounts.service import OUTSIDERS_SIGHT, Player
from flagfall.web.arenas.feed import ArenaFeeds
from flagfall.web.arenas.live_parts import Layout, Scene, Screen
from flagfall.web.server import render
from flagfall.web.server.fields import Sent
from flagfall.web.server.site import SignedIn, TheClub, Viewer, site_of

router = APIRouter()


@router.get("/arena/{arena}")
async def arena_page(request: Request, club: TheClub, viewer: Viewer, arena: str, page: int = 1) -> Response:
    plan = await club.arenas.plan(arena)
    barred = await club.arenas.why_barred(viewer, plan) if viewer else None
    directs = await club.arenas.directs(viewer, plan)
    return await _show(
        request, "arenas/page.html", viewer, arena, Screen(Layout.ARENA, page), barred=barred, directs=directs
    )


@router.get("/arena/{arena}/projector")
async def projector(request: Request, viewer: Viewer, arena: str) -> Response:
    site = site_of(request)
    joining = {"join_url": await site.join_url(), "local_only": site.network.is_local_only}
    return await _show(request, "arenas/projector.html", viewer, arena, Screen(Layout.PROJECTOR), **joining)


@router.post("/arena/{arena}/join")
async def join(request: Request, club: TheClub, player: SignedIn, arena: str) -> Response:
    await club.arenas.join(player, arena)
    return render.done(request, f"/arena/{arena}")


@router.post("/arena/{arena}/pause")
async def pause(request: Request, club: TheClub, player: SignedIn, arena: str) -> Response:
    await club.arenas.pause(player, arena)
    return render.done(request, f"/arena/{arena}")


@router.get("/organiser/arena/{arena}")
async def desk(request: Request, club: TheClub, by: SignedIn, arena: str, page: int = 1) -> Response:
    await club.arenas.check_directs(by, arena)
    return await _show(request, "arenas/desk.html", by, arena, Screen(Layout.DESK, page))


@router.post("/organiser/arena/{arena}/freeze")
async def freeze(request: Request, club: TheClub, by: SignedIn, arena: str, sent: Sent) -> Response:
    await club.arenas.freeze(by, arena, frozen=sent.flag("frozen", default=True))
    return render.done(request, f"/organiser/arena/{arena}")


@router.post("/organiser/arena/{arena}/end")
async def end(request: Request, club: TheClub, by: SignedIn, arena: str, sent: Sent) -> Response:
    await club.arenas.end(by, arena, void=sent.flag("void"))
    return render.done(request, f"/organiser/arena/{arena}")


@router.post("/organiser/arena/{arena}/remove")
async def remove(request: Request, club: TheClub, by: SignedIn, arena: str, sent: Sent) -> Response:
    await club.arenas.remove(by, arena, sent["player"], removed=sent.flag("removed", default=True))
    return render.done(request, f"/organiser/arena/{arena}")


@router.post("/organiser/arena/{arena}/resume")
async def resume(request: Request, club: TheClub, by: SignedIn, arena: str, sent: Sent) -> Response:
    await club.arenas.resume(by, arena, sent["player"])
    return render.done(request, f"/organiser/arena/{arena}")


async def _show(
    request: Request, template: str, viewer: Player | None, arena: str, screen: Screen, **values: Any
) -> Response:
    club = site_of(request).club
    await club.privacy.check_arena(viewer, arena)
    scene = await Scene.of(club, arena)
    sights = await club.people.sights_in(arena, [viewer.id] if viewer else [])
    sight = next(iter(sights.values()), OUTSIDERS_SIGHT)
    feeds: ArenaFeeds = request.app.state.feeds
    shared = await feeds.stills.in_place_of(scene).shared_parts(club, screen, viewer, sight)
    me = (await club.arenas.own_lines(arena, [viewer.id])).get(viewer.id) if viewer else None
    parts = {**shared, "countdown": scene.countdown(), **scene.own_part(screen.layout, viewer, me)}
    group = await club.groups.by_id(scene.view.plan.group) if scene.view.plan.group else None
    return render.page(template, viewer, arena=scene.view, group=group, parts=parts, screen=screen, **values)
