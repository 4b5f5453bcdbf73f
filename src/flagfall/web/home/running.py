"""Running the club: sign-up, reports, standings to take away, and weekly arenas."""

from fastapi import APIRouter

from flagfall.web.accounts import admission_pages
from flagfall.web.arenas import standings_pages, weekly_pages
from flagfall.web.moderation import report_pages

router = APIRouter()
for module in (admission_pages, report_pages, standings_pages, weekly_pages):
    router.include_router(module.router)
