"""The database: its tables, migrations, reading and writing, and its backups."""
