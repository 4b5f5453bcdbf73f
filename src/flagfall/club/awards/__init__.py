"""Cups and badges."""
