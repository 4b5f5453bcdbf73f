"""Pages, the HTTP API and sockets. This layer translates; it decides nothing."""
