"""The trainer's positions, and who has tried them."""
