from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.templatetags.charts import line_chart
from games.templatetags.results import duration


def chart_of(values, unit="number"):
    return line_chart([(date(2026, 1, 1), value) for value in values], "Title", unit)


def test_points_lie_where_the_grid_says():
    chart = chart_of([12, 48, 30], "score")
    assert (chart["grid"][0], chart["grid"][-1]) == (("100.0", "12"), ("0.0", "48"))
    assert chart["line"] == "0.0,100.0 50.0,0.0 100.0,50.0"


@given(
    st.lists(st.integers(-1000, 10**10), min_size=1), st.sampled_from(["number", "score", "time"])
)
def test_any_values_fit_under_a_few_grid_lines(values, unit):
    chart = chart_of(values, unit)
    assert 2 <= len(chart["grid"]) <= 5
    assert all(0 <= float(n) <= 100 for point in chart["line"].split() for n in point.split(","))


@pytest.mark.parametrize(
    ("ms", "text"),
    [
        (0, "0:00"),
        (59_999, "0:59"),
        (247_000, "4:07"),
        (3_847_000, "1:04:07"),
        (172_799_999, "47:59:59"),
        (172_800_000, "2 days"),
    ],
)
def test_a_duration_reads_like_the_games_clock(ms, text):
    assert duration(ms) == text
