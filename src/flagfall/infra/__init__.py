"""Plumbing that knows no feature: the database, the bus, rooms, jobs, the cluster and rate limits."""
