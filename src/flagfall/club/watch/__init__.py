"""The live games that a viewer can watch."""
