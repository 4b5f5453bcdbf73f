"""The page that rules on a flag fall, and its guide."""
