"""Watch: the page, and the socket that moves its boards."""

from fastapi import APIRouter, WebSocket
from starlette.responses import Response
from starlette.status import WS_1013_TRY_AGAIN_LATER

from flagfall.club.games.service import Games
from flagfall.club.privacy.service import Privacy
from flagfall.club.watch.service import Watch
from flagfall.web.server.render import page
from flagfall.web.server.site import The, Viewer, viewer_of
from flagfall.web.server.sockets.channel import Channel
from flagfall.web.watch.boards import Boards, Wall
from flagfall.web.watch.feed import WatchFeed

router = APIRouter()


@router.get("/watch")
async def watch_page(privacy: The[Privacy], games: The[Games], watch: The[Watch], viewer: Viewer) -> Response:
    return page("watch/watch.html", viewer, parts=await Wall(viewer).parts(watch, privacy, Boards(games)))


@router.websocket("/socket/watch")
async def watch_socket(socket: WebSocket, feed: The[WatchFeed]) -> None:
    viewer, channel = await viewer_of(socket), Channel(socket)
    await socket.accept()
    if feed.is_full:
        await socket.send_json({"type": "Full"})
        await socket.close(WS_1013_TRY_AGAIN_LATER)
        return
    with channel.sending(viewer), feed.watching(viewer, channel.send):
        await channel.serve()
