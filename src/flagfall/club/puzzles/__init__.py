"""The trainer and its supply of puzzles."""
