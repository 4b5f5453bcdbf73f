"""What a flag fall means for the result."""
