"""Works out a `{% url "name" %}` with no arguments once, since every page has a dozen."""

from functools import cached_property

from django.template import Context, Library, Node, defaulttags
from django.template.base import Parser, Token

register = Library()


@register.tag
def url(parser: Parser, token: Token) -> Node:
    node = defaulttags.url(parser, token)
    name = node.view_name
    if node.args or node.kwargs or name.filters or not isinstance(name.var, str) or ":" in name.var:
        return node
    return _FixedUrl(node)


class _FixedUrl(Node):
    child_nodelists = ()

    def __init__(self, node: defaulttags.URLNode) -> None:
        self.node = node

    @cached_property
    def address(self) -> str:
        context = Context()
        return self.node.render(context) or context[self.node.asvar or ""]

    def render(self, context: Context) -> str:
        if not self.node.asvar:
            return self.address
        context[self.node.asvar] = self.address
        return ""
