"""Arenas: tournaments in which players are paired again as soon as their game ends."""
