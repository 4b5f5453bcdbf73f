"""Running the club: sign-up, reports, standings to take away, and weekly arenas."""

from fastapi import APIRouter

from flagfall.web.pages.running import admission, reports, standings, weekly

router = APIRouter()
for module in (admission, reports, standings, weekly):
    router.include_router(module.router)
