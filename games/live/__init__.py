"""What a serving process needs to keep sockets up to date. It knows nothing of the game."""
