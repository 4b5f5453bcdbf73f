"""What every route is given: the club, and who is asking."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends
from starlette.requests import HTTPConnection

from flagfall.bus.inbox import Inbox
from flagfall.club.people import Player, check_organiser, check_teacher
from flagfall.club.services import Club
from flagfall.club.tokens import Grant
from flagfall.refusal import NotSignedIn
from flagfall.web.network import Network
from flagfall.web.pages.flag_fall.desk import Desk

SESSION_COOKIE = "flagfall"


@dataclass(slots=True)
class Site:
    club: Club
    network: Network
    flag_falls: Desk
    open_streams: set[Inbox[Any] | Desk] = field(default_factory=set)
    """Whatever keeps requests open. Each is closed as the server begins to stop."""

    def __post_init__(self) -> None:
        self.open_streams.add(self.flag_falls)

    async def join_url(self) -> str:
        return self.network.join_url(await self.club.settings.join_host())


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


async def _club(connection: HTTPConnection) -> Club:
    return site_of(connection).club


async def viewer_of(connection: HTTPConnection) -> Player | None:
    """Whoever's session cookie this is. Only pages, their sockets and downloads read the cookie."""
    session = connection.cookies.get(SESSION_COOKIE)
    return await site_of(connection).club.sign_in.by_session(session) if session else None


async def _signed_in(connection: HTTPConnection) -> Player:
    if player := await viewer_of(connection):
        return player
    raise NotSignedIn("Tell us who you are first.")


async def _organiser(connection: HTTPConnection) -> Player:
    player = await _signed_in(connection)
    check_organiser(player)
    return player


async def _teacher(connection: HTTPConnection) -> Player:
    player = await _signed_in(connection)
    check_teacher(player)
    return player


async def _reader(connection: HTTPConnection) -> Player | None:
    """For downloads, which pages link to and programs fetch."""
    return await _optional_bearer(connection) or await viewer_of(connection)


async def _optional_bearer(connection: HTTPConnection) -> Player | None:
    if "authorization" not in connection.headers:
        return None
    return await _bearer(connection)


async def _bearer(connection: HTTPConnection) -> Player:
    return (await grant_of(connection)).player


async def grant_of(connection: HTTPConnection) -> Grant:
    """What the request's token allows. It is looked up once a request."""
    tokens = site_of(connection).club.tokens
    grant: Grant | None = connection.scope.get("grant") or await tokens.grant(token_of(connection))
    if grant is None:
        raise NotSignedIn("No such token.")
    connection.scope["grant"] = grant
    return grant


def token_of(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise NotSignedIn("Send an API token as `Authorization: Bearer TOKEN`. `flagfall token NAME` makes one.")
    return token.strip()


TheClub = Annotated[Club, Depends(_club)]
Viewer = Annotated[Player | None, Depends(viewer_of)]
SignedIn = Annotated[Player, Depends(_signed_in)]
Organiser = Annotated[Player, Depends(_organiser)]
Teacher = Annotated[Player, Depends(_teacher)]
Reader = Annotated[Player | None, Depends(_reader)]
Bearer = Annotated[Player, Depends(_bearer)]
OptionalBearer = Annotated[Player | None, Depends(_optional_bearer)]
