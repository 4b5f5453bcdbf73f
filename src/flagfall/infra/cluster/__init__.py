"""Running one club on several nodes: PostgreSQL says who owns each room, and NATS carries the bus."""
