"""The OpenAPI document of the HTTP API.

Routes read their values through `Fields` and answer with plain dicts, so the framework cannot describe them. They are
described here, one module an area, and tests/web/openapi holds the description to what a real server does.
"""
