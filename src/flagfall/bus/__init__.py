"""Commands and events, and their delivery."""
