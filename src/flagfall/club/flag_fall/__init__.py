"""Rulings for the flag-fall page."""
