"""Line charts drawn on the server. Positions are percentages, so labels keep their size."""

import math
from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import count
from statistics import median
from typing import Any, Final, NamedTuple

from django import template

from games.engine.variants import ADDICTION
from games.templatetags.results import duration

register = template.Library()

_MOST_GAPS: Final = 4
#: Up to here each point gets a dot.
_MOST_DOTS: Final = 30


class Unit(NamedTuple):
    write: Callable[[float], str]
    #: Round distances between grid lines. Past the last, they double.
    steps: Sequence[int]


_UNITS: Final = {
    "number": Unit("{:,.0f}".format, (1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500)),
    "score": Unit("{:.0f}".format, (ADDICTION.full_row,)),
    "percent": Unit("{:.0f}%".format, (25,)),
    "time": Unit(duration, [1000 * seconds for seconds in (1, 5, 15, 30, 60, 120, 300, 900)]),
}


@register.inclusion_tag("partials/line_chart.html")
def line_chart(
    points: Sequence[tuple[datetime, float]], title: str, unit: str = "number", series: int = 1
) -> dict[str, Any]:
    """Dated values, oldest first and evenly spaced, with a summary in words."""
    if not points:
        return {}
    write, steps = _UNITS[unit]
    values = [value for _, value in points]
    ticks = _ticks(min(values), max(values), steps)

    def height(value: float) -> float:
        return round(100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]), 1)

    last = len(values) - 1
    line = [(round(100 * n / last, 1) if last else 50, height(v)) for n, v in enumerate(values)]
    return {
        "title": title,
        "series": series,
        "grid": [(str(height(tick)), write(tick)) for tick in ticks],
        "line": " ".join(f"{x},{y}" for x, y in line),
        "dots": [(str(x), str(y)) for x, y in (line if len(line) <= _MOST_DOTS else line[-1:])],
        "since": points[0][0],
        "until": points[-1][0],
        "lowest": write(min(values)),
        "typical": write(median(values)),
        "highest": write(max(values)),
        "latest": write(values[-1]),
        "values": ", ".join(map(write, values)),
    }


def _ticks(lowest: float, highest: float, steps: Sequence[int]) -> range:
    """A few round values that take in both ends."""
    for n in count():
        step = steps[n] if n < len(steps) else steps[-1] * 2 ** (n - len(steps) + 1)
        top = max(math.ceil(highest / step), 1)
        bottom = min(math.floor(lowest / step), top - 1)
        if top - bottom <= _MOST_GAPS:
            break
    return range(bottom * step, top * step + 1, step)
