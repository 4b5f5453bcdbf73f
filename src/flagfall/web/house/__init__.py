"""Playing a house player."""
