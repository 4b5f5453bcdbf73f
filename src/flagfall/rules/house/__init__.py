"""House players: the roster, the choice of a move, and the pace."""
