"""Players' profiles, the rating lists, and looking players up."""
