"""Watching the live games."""
