"""Gives every template the tag `{% t %}`, and filters for lists, numbers and times."""

import html
import re
from dataclasses import dataclass, field
from datetime import date
from typing import cast

from django import template
from django.template import Context, TemplateSyntaxError
from django.template.base import (
    Lexer,
    Node,
    NodeList,
    Parser,
    Token,
    TokenType,
    VariableNode,
    render_value_in_context,
)
from django.utils.safestring import SafeString
from django.utils.text import unescape_string_literal

from languages import formats, times
from languages.current import current
from languages.messages import inflected, t, translation
from languages.template_text import message_of, source_of

register = template.Library()
register.filter("listed", formats.listed)
register.filter("either", formats.either)
register.filter("number", formats.number)
register.filter("percent", formats.percent)
register.filter("capitalised", formats.capitalised)
register.filter("duration", times.duration)
register.filter("ago", times.ago)

_PLACE = re.compile(r"(\{\w+(?::inflected)?\}|</?\w+>)")


@register.filter
def when(moment: date | None, style: str) -> str:
    return times.when(moment, style) if moment else ""


@register.filter("t")
def translated(text: str) -> str:
    """For an argument: `label="Leave"|t`. Django's `_("Leave")` would mark a translation safe."""
    english = text + ""  # a template's literal is marked safe, and a sum isn't
    return t(english)


@dataclass
class Marked:
    """One use of the tag, as it was written."""

    text: str = ""
    plural: str = ""
    context: str = ""
    count: str = ""  # an expression
    variable: str = ""
    pieces: dict[str, str] = field(default_factory=dict)


def read_tag(token: Token, following: list[Token]) -> Marked:
    """Takes the tag's body off the end of `following`, as Django's parser would."""
    marked, arguments = Marked(), token.split_contents()[1:]
    if arguments[-2:-1] == ["as"]:
        *arguments, _, marked.variable = arguments
    for argument in arguments:
        if argument[0] in "\"'":
            marked.text = unescape_string_literal(argument)
        elif argument.startswith("context="):
            marked.context = unescape_string_literal(argument.removeprefix("context="))
        elif argument.startswith("count="):
            marked.count = argument.removeprefix("count=")
        else:
            raise TemplateSyntaxError(f"The tag t doesn't take {argument}.")
    if not marked.text:
        marked.text = message_of(
            _body(following, "plural" if marked.count else "endt"), marked.pieces
        )
    if marked.count:
        marked.plural = message_of(_body(following, "endt"), marked.pieces)
    return marked


def _body(following: list[Token], end: str) -> str:
    tokens: list[Token] = []
    while following:
        token = following.pop()
        if token.token_type == TokenType.BLOCK and token.contents == end:
            return source_of(tokens)
        tokens.append(token)
    raise TemplateSyntaxError(f"The tag t has no {end}.")


@register.tag("t")
def translate(parser: Parser, token: Token) -> Node:
    """`{% t "Text" %}`, `{% t %}Text{% endt %}` or `{% t count=n %}…{% plural %}…{% endt %}`."""
    return _Translated(read_tag(token, cast(list[Token], parser.tokens)), parser)


class _Inflected(Node):
    def __init__(self, variable: VariableNode) -> None:
        self.value = variable.filter_expression

    def render(self, context: Context) -> str:
        return render_value_in_context(inflected(self.value.resolve(context)), context)


class _Translated(Node):
    child_nodelists = ()

    def __init__(self, marked: Marked, parser: Parser) -> None:
        self.marked = marked
        self.count = parser.compile_filter(marked.count) if marked.count else None
        self.pieces: dict[str, NodeList] = {}
        for key, source in marked.pieces.items():
            inner = Parser(Lexer(source).tokenize(), origin=parser.origin)
            inner.tags, inner.filters = parser.tags, parser.filters
            self.pieces[key] = nodes = inner.parse()
            if isinstance(nodes[0], VariableNode):
                self.pieces[f"{key[:-1]}:inflected}}"] = NodeList([_Inflected(nodes[0])])
        self.compiled: dict[object, SafeString | list[str | Node]] = {}

    def render(self, context: Context) -> str:
        if self.count is None:
            text = self._text(context, 0)
        else:
            count = int(self.count.resolve(context) or 0)
            with context.push(count=formats.number(count)):
                text = self._text(context, count)
        if self.marked.variable:
            context[self.marked.variable] = text
            return ""
        return text

    def _text(self, context: Context, count: int) -> str:
        marked = self.marked
        key = (
            translation(current(), marked.text, marked.plural, marked.context, count),
            context.autoescape,
        )
        if (parts := self.compiled.get(key)) is None:
            parts = self.compiled[key] = self._compile(*key)
        if isinstance(parts, str):
            return parts
        return SafeString("".join([p if isinstance(p, str) else p.render(context) for p in parts]))

    def _compile(self, text: str, escapes: bool) -> SafeString | list[str | Node]:
        parts: list[str | Node] = []
        for part in filter(None, _PLACE.split(text)):
            parts += self.pieces.get(part) or [html.escape(part) if escapes else part]
        return parts if self.pieces else SafeString("".join(map(str, parts)))
