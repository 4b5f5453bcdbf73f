"""A player's event stream: games that begin and end, and challenges."""

import asyncio
from dataclasses import replace

from flagfall.bus.delivery import Event, Missed
from flagfall.bus.inbox import Inbox
from flagfall.bus.players import CorrespondenceChanged, GameEnded, GameStarted, InvitationChanged, player_topic
from flagfall.club.people import Player
from flagfall.club.services import Club
from flagfall.game.invitation import Invitation, Status
from flagfall.game.terms import Terms
from flagfall.timing.units import MINUTE, SECOND
from flagfall.web.api.challenge_shapes import EVENTS, challenge
from flagfall.web.api.game_shapes import Json, own_game
from flagfall.web.api.streams import Lines

LONGEST_WAIT = MINUTE
"""The loop's timers stand still while a laptop sleeps, and an invitation's life does not."""


class UnderWay(Event, frozen=True):
    """Found in the store, where the others are heard on the bus."""

    game: str
    yes: bool


async def events_of(club: Club, player: Player, inbox: Inbox[Event]) -> Lines:
    """What is current, then each change. The player is present meanwhile."""
    with club.bus.listening(player_topic(player.id), inbox.put):
        async with club.people.present(player):
            started: set[str] = set()
            unanswered: dict[str, Invitation] = {}
            due = await _current(club, player, started, unanswered)
            while event := due.pop(0) if due else await _next(club, inbox, unanswered):
                match event:
                    case Missed():
                        due = await _current(club, player, started, unanswered)
                    case (
                        UnderWay(game=game, yes=True)
                        | GameStarted(terms=Terms(id=game))
                        | CorrespondenceChanged(terms=Terms(id=game), stage="started")
                    ):
                        if game not in started:
                            started.add(game)
                            yield await _game_line(club, player, "gameStart", game)
                    case (
                        UnderWay(game=game)
                        | GameEnded(terms=Terms(id=game))
                        | CorrespondenceChanged(terms=Terms(id=game))
                    ):
                        started.discard(game)
                        yield await _game_line(club, player, "gameFinish", game)
                    case InvitationChanged(invitation=invitation) if invitation.status is Status.OPEN:
                        if invitation.id not in unanswered:
                            unanswered[invitation.id] = invitation
                            yield await _challenge_line(club, player, event)
                    case InvitationChanged(invitation=invitation):
                        unanswered.pop(invitation.id, None)
                        if invitation.status in EVENTS:
                            yield await _challenge_line(club, player, event)


async def _current(club: Club, player: Player, started: set[str], unanswered: dict[str, Invitation]) -> list[Event]:
    """What a stream that has told of these games and invitations has yet to tell."""
    games, invitations = await under_way(club, player), club.friends.invitations
    due: list[Event] = [UnderWay(0, game, yes=False) for game in started.difference(games)]
    due += [UnderWay(0, game, yes=True) for game in games]
    still_open = {one.id: one for one in await invitations.open_for(player)}
    for id in unanswered.keys() - still_open.keys():
        answered = await invitations.look(player, id)
        due += [] if answered.status is Status.OPEN else [InvitationChanged(0, answered)]
    return due + [InvitationChanged(0, one) for one in still_open.values()]


async def under_way(club: Club, player: Player) -> list[str]:
    live = await club.games.current(player)
    return [*([live.terms.id] if live else []), *await club.friends.correspondence_games(player)]


async def described(club: Club, player: Player, id: str) -> Json:
    game = await club.games.look(id)
    return own_game(game, game.terms.white == player.id, await club.people.seen_by(player, game.terms.players))


async def _next(club: Club, inbox: Inbox[Event], unanswered: dict[str, Invitation]) -> Event | None:
    """Nothing announces an expiry, since it follows from the date, so each stream watches for its own."""
    while unanswered:
        first = min(unanswered.values(), key=lambda invitation: invitation.expires_at)
        try:
            async with asyncio.timeout(min(first.expires_at - club.now(), LONGEST_WAIT) / SECOND):
                return await inbox.get()
        except TimeoutError:
            if club.now() >= first.expires_at:
                return InvitationChanged(0, replace(first, status=Status.EXPIRED))
    return await inbox.get()


async def _game_line(club: Club, player: Player, kind: str, game: str) -> Json:
    return {"type": kind, "game": await described(club, player, game)}


async def _challenge_line(club: Club, player: Player, event: InvitationChanged) -> Json:
    shape = await challenge(club, player, event.invitation, event.reason)
    return {"type": EVENTS[event.invitation.status], "challenge": shape}
