"""Inviting somebody to a game."""
