"""Signing a newcomer up on the way to a game or an invitation."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Depends, Request
from starlette.responses import Response

from flagfall.club.accounts.service import Player
from flagfall.club.accounts.sign_in import SignIn
from flagfall.web.accounts.sign_in_pages import sign_up_from_form, with_session
from flagfall.web.server.fields import Sent
from flagfall.web.server.forms import IfRefused
from flagfall.web.server.site import The, Viewer


class _Visitor:
    """Whoever sends a form that a newcomer may send too. Once signed up they stay so, even if the rest is refused."""

    def __init__(self, request: Request, sign_in: SignIn, viewer: Viewer, sent: Sent, if_refused: IfRefused) -> None:
        self._request, self._sign_in, self._sent, self._if_refused = request, sign_in, sent, if_refused
        self.viewer, self._session = viewer, ""

    def if_refused(self, show: Callable[[], Awaitable[Response]]) -> None:
        async def show_signed_in() -> Response:
            return await self.answer(await show())

        self._if_refused(show_signed_in)

    async def player(self) -> Player:
        """Returns the viewer, after signing them up from the form's fields if they are new."""
        if self.viewer is None:
            self._session = await sign_up_from_form(self._sign_in, self._request, self._sent)
            self.viewer = await self._sign_in.by_session(self._session)
        assert self.viewer
        return self.viewer

    async def answer(self, response: Response) -> Response:
        """Adds a newcomer's session to the response."""
        return await with_session(self._sign_in, self._request, response, self._session) if self._session else response


async def _visitor(
    request: Request, sign_in: The[SignIn], viewer: Viewer, sent: Sent, if_refused: IfRefused
) -> _Visitor:
    return _Visitor(request, sign_in, viewer, sent, if_refused)


Visitor = Annotated[_Visitor, Depends(_visitor)]
