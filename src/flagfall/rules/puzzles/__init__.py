"""The trainer's rules: puzzles, finding them in games, reading them from files, and how hard they are."""
