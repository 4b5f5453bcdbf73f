"""Invitations and correspondence games."""

from fastapi import APIRouter

from flagfall.web.pages.friends import answering, inviting, my_games

router = APIRouter()
for module in (inviting, answering, my_games):
    router.include_router(module.router)
