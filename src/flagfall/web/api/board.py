"""Playing a game."""

from collections.abc import AsyncIterator
from contextlib import suppress

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from flagfall.bus.delivery import Event
from flagfall.bus.games import GameView
from flagfall.bus.inbox import Inbox
from flagfall.refusal import Refused
from flagfall.web.api.game_shapes import OK, Json, game_full, game_state
from flagfall.web.api.streams import Lines, LiveStream
from flagfall.web.fields import Fields, Sent
from flagfall.web.site import Bearer, TheClub, site_of


async def hidden_is_missing(club: TheClub, player: Bearer, game: str) -> AsyncIterator[None]:
    """A refusal must not tell a stranger that a hidden game exists. Asking only then costs a move nothing."""
    try:
        yield
    except Refused:
        await club.privacy.check_game(player, game)
        raise


router = APIRouter(prefix="/api/board/game", dependencies=[Depends(hidden_is_missing, scope="function")])


@router.get("/stream/{game}")
async def stream(request: Request, club: TheClub, player: Bearer, game: str) -> Response:
    people = await club.people.seen_by(player, (await club.games.look_as(player, game)).terms.players)

    async def lines(inbox: Inbox[Event]) -> Lines:
        async with club.games.follow(player, game, inbox.put, inbox.close):
            view = await inbox.get()
            if not isinstance(view, GameView):
                return
            yield game_full(view, people)
            while view.ending is None and (event := await inbox.get()):
                view = view.after(event)
                if not view.awaits_verdict:
                    yield game_state(view)

    return LiveStream(site_of(request), lines)


@router.post("/{game}/move/{uci}")
async def move(club: TheClub, player: Bearer, game: str, uci: str, sent: Sent) -> Json:
    offering = sent.flag("offeringDraw")
    await club.games.move(player, game, uci)
    if offering:
        # The move stands even if the offer cannot be made.
        with suppress(Refused):
            await club.games.draw(player, game, yes=True)
    return OK


@router.post("/{game}/resign")
async def resign(club: TheClub, player: Bearer, game: str) -> Json:
    await club.games.resign(player, game)
    return OK


@router.post("/{game}/draw/{answer}")
async def draw(club: TheClub, player: Bearer, game: str, answer: str) -> Json:
    await club.games.draw(player, game, yes=Fields({"The answer": answer}).flag("The answer"))
    return OK
