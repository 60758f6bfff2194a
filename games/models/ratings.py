"""Ratings won in quick races."""
