"""What all pages and routes share: uvicorn, limits, TLS, forms, rendering and the plumbing of sockets."""
