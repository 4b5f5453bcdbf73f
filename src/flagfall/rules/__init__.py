"""The pure rules: they touch no socket or database, and are handed the time and the random source."""
