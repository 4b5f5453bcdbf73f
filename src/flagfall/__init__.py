"""Flagfall: a chess club in one command.

The subpackages are private. docs/interfaces.md lists what programs may rely on.
"""
