"""The HTTP API, in the shape of Lichess's."""
