"""What all web sockets share."""
