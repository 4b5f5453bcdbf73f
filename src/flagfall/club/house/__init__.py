"""House players at their boards."""
