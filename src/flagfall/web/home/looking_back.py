"""Watch, the archive, profiles and awards."""

from fastapi import APIRouter

from flagfall.web.archive import pages as archive_pages
from flagfall.web.profiles import pages as profile_pages
from flagfall.web.watch import pages as watch_pages

router = APIRouter()
for part in (watch_pages, archive_pages, profile_pages):
    router.include_router(part.router)
