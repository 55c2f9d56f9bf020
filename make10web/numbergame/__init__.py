"""Make 10 and the 24 game: one engine that takes numbers, a target and rules."""
