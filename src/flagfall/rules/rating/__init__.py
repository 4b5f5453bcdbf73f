"""Glicko-2, and which games count."""
