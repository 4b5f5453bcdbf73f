"""Invitations and correspondence games."""
