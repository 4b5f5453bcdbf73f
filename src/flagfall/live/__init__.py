"""Rooms, timers and worker processes."""
