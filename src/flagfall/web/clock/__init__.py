"""The over-the-board clock."""
