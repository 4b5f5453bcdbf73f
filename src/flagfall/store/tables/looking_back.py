"""Cups, badges and the history of ratings."""
