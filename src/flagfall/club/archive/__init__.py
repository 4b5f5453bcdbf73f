"""Finding finished games."""
