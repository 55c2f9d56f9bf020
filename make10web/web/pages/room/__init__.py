"""Rooms: joining one, its races, and what only its host can do."""
