"""Watch, the archive, profiles and awards."""

from fastapi import APIRouter

from flagfall.web.pages.looking_back import archive, profiles, watch

router = APIRouter()
for part in (watch, archive, profiles):
    router.include_router(part.router)
