"""Watch: the page, and the socket that moves its boards."""

from fastapi import APIRouter, WebSocket
from starlette.responses import Response
from starlette.status import WS_1013_TRY_AGAIN_LATER

from flagfall.web.server.render import page
from flagfall.web.server.site import TheClub, Viewer, site_of, viewer_of
from flagfall.web.server.sockets.channel import Channel
from flagfall.web.watch.boards import Boards, Wall
from flagfall.web.watch.feed import WatchFeed

router = APIRouter()


@router.get("/watch")
async def watch_page(club: TheClub, viewer: Viewer) -> Response:
    return page("watch/watch.html", viewer, parts=await Wall(viewer).parts(club, Boards(club)))


@router.websocket("/socket/watch")
async def watch_socket(socket: WebSocket) -> None:
    viewer, channel, state = await viewer_of(socket), Channel(socket), socket.app.state
    await socket.accept()
    if not hasattr(state, "watch"):
        state.watch = WatchFeed(site_of(socket).club)
    feed: WatchFeed = state.watch
    if feed.is_full:
        await socket.send_json({"type": "Full"})
        await socket.close(WS_1013_TRY_AGAIN_LATER)
        return
    with channel.sending(viewer), feed.watching(viewer, channel.send):
        await channel.serve()
