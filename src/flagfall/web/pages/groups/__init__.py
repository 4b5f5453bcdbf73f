"""Classes and clubs."""

from fastapi import APIRouter

from flagfall.web.body_limits import BodyLimit
from flagfall.web.pages.groups import cards, classes, clubs, new_arena, pupils

UPLOADS = (
    BodyLimit("/classes/[^/]+/preview", 2 * 1024 * 1024, "A class list can be at most 1 MB."),
    BodyLimit("/classes/[^/]+/pupils", 128 * 1024, "That list of names is too long: it can be at most 128 KiB."),
)

router = APIRouter()
for module in (cards, classes, clubs, new_arena, pupils):
    router.include_router(module.router)
