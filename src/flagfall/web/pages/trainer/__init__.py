"""The trainer."""

from fastapi import APIRouter

from flagfall.web.pages.trainer import importing, solving
from flagfall.web.pages.trainer.importing import UPLOAD

__all__ = ["UPLOAD", "router"]

router = APIRouter()
router.include_router(solving.router)
router.include_router(importing.router)
