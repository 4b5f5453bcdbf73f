"""The trainer."""

from fastapi import APIRouter

from flagfall.web.errors import error_page
from flagfall.web.uploads import Upload

UPLOAD = Upload(
    "/organiser/puzzles", 20 * 1024 * 1024, lambda: error_page(None, 413, "A file of puzzles can be at most 20 MB.")
)

router = APIRouter(max_body_size=UPLOAD.largest)
