"""The staff's pages. Deals and logs have none: staff see no more of a deal than anyone else."""

from games.admin import games, players

__all__ = ["games", "players"]
