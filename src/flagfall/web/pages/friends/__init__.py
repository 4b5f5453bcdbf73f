"""Invitations and correspondence games."""

from fastapi import APIRouter

router = APIRouter()
