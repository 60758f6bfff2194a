"""Players without an account."""

import secrets
from typing import Final

from games.models.players import Player

_MOODS: Final = """
    Amber Bold Brisk Calm Clever Cosy Dapper Eager Gentle Golden Happy Jolly Keen Kind Lively
    Lucky Mellow Merry Nimble Noble Plucky Quick Quiet Rosy Sharp Silver Snowy Spry Steady Sunny
    Swift Witty
""".split()  # noqa: SIM905
_CREATURES: Final = """
    Badger Beaver Bison Crane Dolphin Falcon Finch Fox Gecko Hare Hedgehog Heron Ibis Koala Lark
    Lemur Lynx Magpie Marten Moose Newt Otter Owl Panda Penguin Puffin Quail Robin Seal Swan
    Walrus Wren
""".split()  # noqa: SIM905


def create_guest() -> Player:
    return Player.objects.create(name=f"{secrets.choice(_MOODS)} {secrets.choice(_CREATURES)}")
