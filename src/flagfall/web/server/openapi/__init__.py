"""The OpenAPI document of the HTTP API, which is derived from its routes, and the words of its page."""
