"""The rules of Addiction Solitaire: immutable values, no Django, no clock, no randomness."""
