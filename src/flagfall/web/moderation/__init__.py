"""The organiser's pages about players."""
