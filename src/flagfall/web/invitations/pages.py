"""The routers of the pages for invitations and correspondence games."""

from fastapi import APIRouter

from flagfall.web.invitations import answer_pages, invite_pages, my_games_pages

router = APIRouter()
for module in (invite_pages, answer_pages, my_games_pages):
    router.include_router(module.router)
