"""What gathers several features: the home pages, the frame, and a player's socket and event stream."""
