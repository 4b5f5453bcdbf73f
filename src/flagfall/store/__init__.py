"""Tables, queries, the group-commit writer and migrations."""
