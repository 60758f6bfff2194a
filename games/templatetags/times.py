"""A moment on a page. `static/js/times.js` writes it again in the reader's own zone."""

from datetime import datetime
from typing import Final

from django import template
from django.utils.dateformat import format as format_date
from django.utils.html import format_html

register = template.Library()

#: For a reader without scripts.
_SHAPES: Final = {
    "clock": "H:i e",
    "weekday": "l H:i e",
    "day": "j M Y",
    "month": "F Y",
}


@register.simple_tag
def local_time(at: datetime, shape: str) -> str:
    words = format_date(at, _SHAPES[shape])
    instant = at.isoformat(timespec="seconds")
    return format_html('<time datetime="{}" data-as="{}">{}</time>', instant, shape, words)
