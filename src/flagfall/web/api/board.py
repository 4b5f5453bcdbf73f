"""Playing a game."""

from collections.abc import AsyncIterator
from contextlib import nullcontext, suppress

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from flagfall.bus.delivery import Event
from flagfall.bus.games import GameView, OpponentGone
from flagfall.bus.inbox import Inbox
from flagfall.club.seat import seated
from flagfall.refusal import Refused
from flagfall.web.api.game_shapes import OK, Json, game_full, game_state, opponent_gone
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
            is_playing = player.id in view.terms.players
            async with seated(club.bus, player.id, view.terms, inbox.put) if is_playing else nullcontext():
                yield game_full(view, people)
                while view.ending is None and (event := await inbox.get()):
                    if isinstance(event, OpponentGone):
                        yield opponent_gone(event.claim_in_ms)
                    elif (later := view.after(event)) is not view:
                        view = later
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
    await club.games.draw(player, game, yes=_is_yes(answer))
    return OK


@router.post("/{game}/takeback/{answer}")
async def takeback(club: TheClub, player: Bearer, game: str, answer: str) -> Json:
    await club.games.takeback(player, game, yes=_is_yes(answer))
    return OK


@router.post("/{game}/abort")
async def abort(club: TheClub, player: Bearer, game: str) -> Json:
    await club.games.abort(player, game)
    return OK


@router.post("/{game}/claim-victory")
@router.post("/{game}/claim-victory/", include_in_schema=False)
async def claim_victory(club: TheClub, player: Bearer, game: str) -> Json:
    await club.games.claim(player, game)
    return OK


def _is_yes(answer: str) -> bool:
    return Fields({"The answer": answer}).flag("The answer")
