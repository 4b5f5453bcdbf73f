"""Time controls and clocks. All times are integer milliseconds."""
