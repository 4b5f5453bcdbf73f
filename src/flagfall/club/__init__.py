"""The use cases: people, signing in, arenas and games."""
