"""What an organiser can do about a player."""
