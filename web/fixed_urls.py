"""Works out a `{% url "name" %}` with no arguments once, since every page has a dozen."""

from functools import cached_property

from django.template import Context, Library, Node, defaulttags
from django.template.base import Parser, Token
from django.urls import reverse

register = Library()


@register.tag
def url(parser: Parser, token: Token) -> Node:
    node = defaulttags.url(parser, token)
    name = node.view_name
    if node.args or node.kwargs or name.filters or not isinstance(name.var, str) or ":" in name.var:
        return node
    return _FixedUrl(name.var, node.asvar)


class _FixedUrl(Node):
    child_nodelists = ()

    def __init__(self, name: str, variable: str | None) -> None:
        self.name, self.variable = name, variable

    @cached_property
    def address(self) -> str:
        return reverse(self.name)

    def render(self, context: Context) -> str:
        if not self.variable:
            return self.address
        context[self.variable] = self.address
        return ""
