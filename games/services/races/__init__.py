"""Races. `requests` is what players ask for; `course` is what follows, asked for or not."""
