"""A game's page, socket and routes."""
