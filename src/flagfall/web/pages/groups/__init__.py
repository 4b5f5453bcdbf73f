"""Classes and clubs."""

from fastapi import APIRouter

from flagfall.web.errors import error_page
from flagfall.web.pages.groups import cards, classes, clubs, new_arena, pupils
from flagfall.web.uploads import Upload

UPLOAD = Upload("/classes", 2 * 1024 * 1024, lambda: error_page(None, 413, "A class list can be at most 1 MB."))

router = APIRouter(max_body_size=UPLOAD.largest)
for module in (cards, classes, clubs, new_arena, pupils):
    router.include_router(module.router)
