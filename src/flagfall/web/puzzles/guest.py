"""The progress of somebody who is signed out. It is kept in a cookie, until their browser closes."""

import re

from fastapi import Request
from starlette.responses import Response

from flagfall.club.puzzles.service import NEW_GUEST, Solver
from flagfall.rules.puzzles.puzzle import KEY_LENGTH
from flagfall.rules.rating.glicko import Rating

COOKIE = "flagfall-trainer"
_KEY = f"[0-9a-f]{{{KEY_LENGTH}}}"
_FORM = re.compile(rf"([0-3]?[0-9]{{1,3}})\.([1-9][0-9]{{1,2}})\.({_KEY})?\.((?:{_KEY}){{0,400}})")


def guest_of(request: Request) -> Solver:
    kept = _FORM.fullmatch(request.cookies.get(COOKIE, ""))
    if kept is None:
        return NEW_GUEST
    return Solver(Rating(int(kept[1]), int(kept[2])), kept[3], tuple(re.findall(_KEY, kept[4])))


def remember(response: Response, guest: Solver) -> None:
    value = f"{guest.level.shown}.{guest.level.deviation:.0f}.{guest.puzzle or ''}.{''.join(guest.seen)}"
    response.set_cookie(COOKIE, value, path="/train", httponly=True, samesite="lax")
