"""What an organiser can change for the whole club, and the bounds on it."""
