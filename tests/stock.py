"""Winnable deals that the solver found earlier, so that a test need not wait for a search."""

import json
from pathlib import Path

from games.engine.board import Move
from games.models.deals import Deal
from tests.command_line import succeed

#: Two of each difficulty, as {"seed", "difficulty", "line"}.
WINNABLE = json.loads((Path(__file__).parent / "data" / "winnable.json").read_text())


def stock_deals(copies=1):
    """Stock each known deal so many times."""
    deals = [Deal(**known, in_stock=True) for _ in range(copies) for known in WINNABLE]
    return Deal.objects.bulk_create(deals)


def stock_site(environment, copies=1):
    """The same, for a site with a database of its own."""
    script = f"from tests.stock import stock_deals; stock_deals({copies})"
    succeed(environment, "shell", "--command", script)


def winning_moves(deal):
    return [Move.parse(move) for move in deal.line.split()]
