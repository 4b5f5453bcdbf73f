"""Finding the games in PGN files whose result on time is wrong."""
