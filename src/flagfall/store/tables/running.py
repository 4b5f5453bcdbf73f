"""What organisers set up."""
