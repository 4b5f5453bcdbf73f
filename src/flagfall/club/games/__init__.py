"""Live and correspondence games."""
