"""The pages' own web sockets. They are private, and may change."""
