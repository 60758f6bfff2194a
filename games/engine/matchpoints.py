"""Scoring against the field, as in duplicate bridge. A key is a result, and the lower is better."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from typing import TypeVar

K = TypeVar("K")


def percentage(*, behind: int, equal: int, others: int) -> float:
    """1 for each other entrant behind and ½ for each equal, out of the most possible."""
    return 100 * (behind + equal / 2) / others if others else 100.0


def matchpoints(keys: Mapping[K, int]) -> dict[K, float]:
    field, points = sorted(keys.values()), {}
    for entrant, key in keys.items():
        ahead, not_behind = bisect_left(field, key), bisect_right(field, key)
        points[entrant] = percentage(
            behind=len(field) - not_behind, equal=not_behind - ahead - 1, others=len(field) - 1
        )
    return points


def ranks(keys: Mapping[K, float]) -> dict[K, int]:
    """From 1. Equals share a rank, and the next is skipped."""
    field = sorted(keys.values())
    return {entrant: bisect_left(field, key) + 1 for entrant, key in keys.items()}
