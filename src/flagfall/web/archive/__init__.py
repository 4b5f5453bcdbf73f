"""Finding and exporting games."""
