"""Classes, and the groups that one joins."""
