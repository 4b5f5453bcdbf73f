"""What the sign-up form and the organiser's notices need, on whichever page they stand."""

from starlette.requests import HTTPConnection

from flagfall.web.render import FRAME
from flagfall.web.site import SESSION_COOKIE, TheClub


async def set_frame(connection: HTTPConnection, club: TheClub) -> None:
    known = await club.running.for_pages(connection.cookies.get(SESSION_COOKIE, ""))
    FRAME.set({**known, "typed_club_code": connection.query_params.get("club_code", "")})
