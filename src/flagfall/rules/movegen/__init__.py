"""Legal moves, several times faster than python-chess gives them, for games and searches."""
