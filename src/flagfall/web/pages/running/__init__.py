"""Running the club: roles, sign-up, reports and weekly arenas."""

from fastapi import APIRouter

router = APIRouter()
