"""The club's settings, and getting phones connected."""
