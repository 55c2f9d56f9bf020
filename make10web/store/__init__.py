"""What is kept about players: tables, queries and migrations."""
