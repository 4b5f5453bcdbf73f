"""Who may see a player, a game or a tournament, and a player's own data."""
