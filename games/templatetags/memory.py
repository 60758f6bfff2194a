"""`{% remembered a b %}…{% endremembered %}` draws its content once for each value of a and b."""

from functools import partial
from typing import Final

from django import template
from django.template.base import FilterExpression, Node, NodeList, Parser, Token

from games import memory

register = template.Library()

#: Links repeat the query, so a long one would make a large value. The site's own are shorter.
_LONGEST_QUERY: Final = 200


class Remembered(Node):
    """Unlike Django's `cache`, it starts afresh when a template is edited."""

    def __init__(self, keys: list[FilterExpression], content: NodeList) -> None:
        self.keys, self.nodelist = keys, content

    def render(self, context: template.Context) -> str:
        draw = partial(self.nodelist.render, context)
        query = context["request"].META.get("QUERY_STRING", "")
        if len(query) > _LONGEST_QUERY:
            return draw()
        return memory.remembered((self, query, *(key.resolve(context) for key in self.keys)), draw)


@register.tag
def remembered(parser: Parser, token: Token) -> Node:
    keys = [parser.compile_filter(each) for each in token.split_contents()[1:]]
    content = parser.parse(["endremembered"])
    parser.delete_first_token()
    return Remembered(keys, content)
