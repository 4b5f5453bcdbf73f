"""A player's account page, choices and data."""
