"""What a challenge and a cup have in common: opening, entering and closing."""
