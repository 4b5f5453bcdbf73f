"""Who the token's player is, and what they are playing."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from flagfall.bus.delivery import Event
from flagfall.bus.inbox import Inbox
from flagfall.bus.players import CorrespondenceChanged, GameEnded, GameStarted, InvitationChanged, player_topic
from flagfall.club.people import Player
from flagfall.club.services import Club
from flagfall.game.invitation import Invitation
from flagfall.rating.glicko import Rating
from flagfall.web.api.challenge_shapes import EVENTS, challenge
from flagfall.web.api.game_shapes import Json, own_game, user
from flagfall.web.api.streams import Lines, LiveStream
from flagfall.web.site import Bearer, TheClub, site_of

router = APIRouter(prefix="/api")

SPEEDS = ("ultraBullet", "bullet", "blitz", "rapid", "classical")

News = tuple[str, str | Invitation]
"""An event's type, and the game's id or the invitation that it is about."""


@router.get("/account")
async def account(club: TheClub, player: Bearer) -> Json:
    now = club.now()
    perfs = dict.fromkeys(("live", *SPEEDS), _perf(player.rating, now))
    perfs["correspondence"] = _perf((await club.friends.correspondence_ratings([player.id]))[player.id], now)
    return {**user(player, "username"), "perfs": perfs, "createdAt": player.created_at, "seenAt": now}


@router.get("/account/playing")
async def playing(club: TheClub, player: Bearer) -> Json:
    return {"nowPlaying": [await _own_game(club, player, game) for game in await _under_way(club, player)]}


@router.get("/stream/event")
async def events(request: Request, club: TheClub, player: Bearer) -> Response:
    async def lines(inbox: Inbox[Event]) -> Lines:
        with club.bus.listening(player_topic(player.id), inbox.put):
            async with club.people.present(player):
                current: list[News] = [("gameStart", game) for game in await _under_way(club, player)]
                current += [("challenge", one) for one in await club.friends.invitations.open_for(player)]
                for news in current:
                    yield await _line(club, player, news)
                told = set(map(_key, current))
                while event := await inbox.get():
                    if (later := _news_of(event)) and _key(later) not in told:
                        yield await _line(club, player, later)

    return LiveStream(site_of(request), lines)


def _perf(rating: Rating, now: int) -> Json:
    return {
        "games": rating.games,
        "rating": rating.shown,
        "rd": round(rating.aged(now).deviation),
        "prov": rating.is_provisional(now),
    }


async def _under_way(club: Club, player: Player) -> list[str]:
    live = await club.games.current(player)
    return [*([live.terms.id] if live else []), *await club.friends.correspondence_games(player)]


def _news_of(event: Event) -> News | None:
    match event:
        case GameStarted(terms=terms) | CorrespondenceChanged(terms=terms, stage="started"):
            return "gameStart", terms.id
        case GameEnded(terms=terms) | CorrespondenceChanged(terms=terms):
            return "gameFinish", terms.id
        case InvitationChanged(invitation=invitation) if invitation.status in EVENTS:
            return EVENTS[invitation.status], invitation
    return None


def _key(news: News) -> tuple[str, str]:
    kind, subject = news
    return kind, subject if isinstance(subject, str) else subject.id


async def _line(club: Club, player: Player, news: News) -> Json:
    kind, subject = news
    if isinstance(subject, str):
        return {"type": kind, "game": await _own_game(club, player, subject)}
    return {"type": kind, "challenge": await challenge(club, player, subject)}


async def _own_game(club: Club, player: Player, id: str) -> Json:
    game = await club.games.look(id)
    return own_game(game, game.terms.white == player.id, await club.people.seen_by(player, game.terms.players))
