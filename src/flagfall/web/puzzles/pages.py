"""The routers of the puzzle trainer's pages."""

from fastapi import APIRouter

from flagfall.web.puzzles import import_pages, trainer_pages
from flagfall.web.puzzles.import_pages import UPLOAD

__all__ = ["UPLOAD", "router"]

router = APIRouter()
router.include_router(trainer_pages.router)
router.include_router(import_pages.router)
