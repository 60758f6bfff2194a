"""Names inside plain text, such as a title or a message, where there can be no `<bdi>`."""

from django import template
from django.template.defaultfilters import stringfilter

from games import names

register = template.Library()


@register.filter
@stringfilter
def isolated(name: str) -> str:
    return names.isolated(name)


@register.filter
@stringfilter
def marked(name: str, is_bot: bool) -> str:
    return names.isolated(names.marked(name, is_bot=is_bot))
