"""Challenges: making them, their course, blocking, and what outlasts a player."""
