"""Playing a game. People and bots have the same routes, under two prefixes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import nullcontext, suppress
from functools import partial
from typing import Annotated

import msgspec
from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from flagfall.bus.games import Abort, Berserk, Claim, Draw, GameView, OpponentGone, Resign, Takeback
from flagfall.club.people import Player
from flagfall.club.seat import seated
from flagfall.game.board import ending_on_the_board, legal_move
from flagfall.game.diagram import Diagram
from flagfall.game.ending import Reason
from flagfall.game.typed import board_after
from flagfall.refusal import Forbidden, Frozen, Refused, Unavailable
from flagfall.web.api.access import AS_A_BOT, AT_THE_BOARD
from flagfall.web.api.game_shapes import OK, Json, game_full, game_state, opponent_gone
from flagfall.web.api.streams import Lines, LiveStream, StreamInbox
from flagfall.web.fields import Fields, Sent
from flagfall.web.once import Once
from flagfall.web.site import Bearer, TheClub, site_of

FROZEN_PAUSE_SECONDS = 0.25
"""Bots send a move again after a 503, lichess-bot twenty times a second unless the reply holds it back."""


async def hidden_is_missing(club: TheClub, player: Bearer, game: str) -> AsyncIterator[Player]:
    """A refusal must not tell a stranger that a hidden game exists. Asking only then costs a move nothing."""
    try:
        yield player
    except Refused:
        await club.privacy.check_game(player, game)
        raise


Asker = Annotated[Player, Depends(hidden_is_missing, scope="function")]
play = APIRouter()
_states: Once[msgspec.Raw] = Once()


@play.get("/stream/{game}")
async def stream(request: Request, club: TheClub, player: Asker, game: str) -> Response:
    people = await club.people.seen_by(player, (await club.games.look_as(player, game)).terms.players)

    async def lines(inbox: StreamInbox) -> Lines:
        async with club.games.follow(player, game, inbox.put, on_hidden=inbox.finish, on_unsure=inbox.close):
            view = await inbox.get()
            if not isinstance(view, GameView):
                return
            is_playing = player.id in view.terms.players
            async with seated(club.bus, player.id, view.terms, inbox.put) if is_playing else nullcontext():
                yield game_full(view, people)
                while view.ending is None:
                    # lichess-bot leaves a game that has had no state for a minute more than the mover's time.
                    inbox.repeated = game_state(view) if view.frozen else None
                    if not (event := await inbox.get()):
                        return
                    if isinstance(event, OpponentGone):
                        yield opponent_gone(event.claim_in_ms)
                    elif (later := view.after(event)) is not view:
                        view, inbox.repeated = later, None
                        if not view.awaits_verdict:
                            yield _states.of(event, partial(_encoded_state, view))
                inbox.finish()

    return LiveStream(site_of(request), player, lines, opens_with_a_line=True)


@play.post("/{game}/move/{uci}")
async def move(club: TheClub, player: Asker, game: str, uci: str, sent: Sent) -> Json:
    """A second copy is refused even after the reply, since the mover then has no piece on the square that it names."""
    offering = sent.flag("offeringDraw")
    if offering and _agrees_a_draw(await club.games.look(game), player, uci):
        await club.bus.send(Draw(game, player.id, yes=True))
        return OK
    try:
        await club.games.move(player, game, uci)
    except Frozen as refusal:
        await asyncio.sleep(FROZEN_PAUSE_SECONDS)
        raise Unavailable(str(refusal)) from None
    if offering:
        # The move stands even if the offer cannot be made.
        with suppress(Refused):
            await club.bus.send(Draw(game, player.id, yes=True))
    return OK


@play.post("/{game}/resign")
async def resign(club: TheClub, player: Asker, game: str) -> Json:
    await club.bus.send(Resign(game, player.id))
    return OK


@play.post("/{game}/draw/{answer}")
async def draw(club: TheClub, player: Asker, game: str, answer: str) -> Json:
    await club.bus.send(Draw(game, player.id, yes=_is_yes(answer)))
    return OK


@play.post("/{game}/takeback/{answer}")
async def takeback(club: TheClub, player: Asker, game: str, answer: str) -> Json:
    await club.bus.send(Takeback(game, player.id, yes=_is_yes(answer)))
    return OK


@play.post("/{game}/abort")
async def abort(club: TheClub, player: Asker, game: str) -> Json:
    await club.bus.send(Abort(game, player.id))
    return OK


@play.post("/{game}/berserk")
async def berserk(club: TheClub, player: Asker, game: str) -> Json:
    await club.bus.send(Berserk(game, player.id))
    return OK


@play.post("/{game}/claim-victory")
@play.post("/{game}/claim-victory/", include_in_schema=False)
async def claim_victory(club: TheClub, player: Asker, game: str) -> Json:
    await club.bus.send(Claim(game, player.id))
    return OK


@play.post("/{game}/chat")
async def say(club: TheClub, player: Asker, game: str) -> Json:
    """Bots greet and thank by default, so it is accepted. It is dropped, so that no text passes between players."""
    if player.id not in (await club.games.look(game)).terms.players:
        raise Forbidden("You are not playing in this game.")
    return OK


@play.get("/{game}/chat")
async def chat(club: TheClub, player: Asker, game: str) -> list[Json]:
    await club.privacy.check_game(player, game)
    return []


router = APIRouter()
router.include_router(play, prefix="/api/board/game", dependencies=[Depends(AT_THE_BOARD)])
router.include_router(play, prefix="/api/bot/game", dependencies=[Depends(AS_A_BOT)])


def _encoded_state(view: GameView) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(game_state(view)))


def _is_yes(answer: str) -> bool:
    return Fields({"The answer": answer}).flag("The answer")


def _agrees_a_draw(view: GameView, player: Player, uci: str) -> bool:
    """Offering with a move accepts a standing offer, which the move itself would decline, unless the move mates."""
    if not view.in_play or view.terms.player(view.turn) != player.id or view.draw_offer != (not view.turn):
        return False
    diagram = Diagram.of(board_after(view.moves))
    later, _ = diagram.played(legal_move(diagram, uci))
    return ending_on_the_board(later) is not Reason.MATE
