"""Signing up and in, API tokens, and the account's routes."""
