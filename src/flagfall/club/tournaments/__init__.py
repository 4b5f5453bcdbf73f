"""What every kind of tournament shares."""
