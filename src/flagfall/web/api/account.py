"""Who the token's player is, and what they are playing."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from flagfall.bus.delivery import Event
from flagfall.bus.games import GameView
from flagfall.bus.inbox import Inbox
from flagfall.bus.players import GameEnded, GameStarted, player_topic
from flagfall.club.people import Player
from flagfall.club.services import Club
from flagfall.web.api.game_shapes import Json, own_game, user
from flagfall.web.api.streams import Lines, LiveStream
from flagfall.web.site import Bearer, TheClub, site_of

router = APIRouter(prefix="/api")

SPEEDS = ("ultraBullet", "bullet", "blitz", "rapid", "classical")


@router.get("/account")
async def account(club: TheClub, player: Bearer) -> Json:
    now, rating = club.now(), player.rating
    live = {
        "games": rating.games,
        "rating": rating.shown,
        "rd": round(rating.aged(now).deviation),
        "prov": rating.is_provisional(now),
    }
    perfs = dict.fromkeys(("live", *SPEEDS), live)
    return {**user(player, "username"), "perfs": perfs, "createdAt": player.created_at, "seenAt": now}


@router.get("/account/playing")
async def playing(club: TheClub, player: Bearer) -> Json:
    game = await club.games.current(player)
    return {"nowPlaying": [await _own_game(club, player, game)] if game else []}


@router.get("/stream/event")
async def events(request: Request, club: TheClub, player: Bearer) -> Response:
    async def lines(inbox: Inbox[Event]) -> Lines:
        with club.bus.listening(player_topic(player.id), inbox.put):
            async with club.people.present(player):
                current = await club.games.current(player)
                if current:
                    yield {"type": "gameStart", "game": await _own_game(club, player, current)}
                while event := await inbox.get():
                    if isinstance(event, GameStarted) and not (current and current.terms.id == event.terms.id):
                        kind = "gameStart"
                    elif isinstance(event, GameEnded):
                        kind = "gameFinish"
                    else:
                        continue
                    yield {"type": kind, "game": await _own_game(club, player, await club.games.look(event.terms.id))}

    return LiveStream(site_of(request), lines)


async def _own_game(club: Club, player: Player, game: GameView) -> Json:
    return own_game(game, game.terms.white == player.id, await club.people.seen_by(player, game.terms.players))
