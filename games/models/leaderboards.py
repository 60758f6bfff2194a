"""Each player's best game for each board."""
