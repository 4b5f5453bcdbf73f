"""One game: moves, offers, endings, PGN."""
