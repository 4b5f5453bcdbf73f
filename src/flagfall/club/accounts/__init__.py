"""Players, their names, and how they sign in."""
