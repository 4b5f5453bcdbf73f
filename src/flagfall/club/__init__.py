"""The use cases, one folder a feature. A feature imports only those below it."""
