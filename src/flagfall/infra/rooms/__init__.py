"""Rooms, each the only writer of one game or tournament, and the time that they run on."""
