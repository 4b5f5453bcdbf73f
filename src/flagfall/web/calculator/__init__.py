"""The time-control calculator."""
