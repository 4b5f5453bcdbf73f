"""Invitations, which the API calls challenges."""
