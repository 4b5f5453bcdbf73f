"""Profiles and rating lists."""
