"""The rules of an arena: scoring, standings, pairing and the house's seats."""
