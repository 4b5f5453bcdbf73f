"""Watch, the archive, profiles and awards."""

from fastapi import APIRouter

router = APIRouter()
