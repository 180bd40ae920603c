"""Turns staff's Markdown into HTML that can carry no script and loads nothing."""

import re

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

_LINK = re.compile(r"https?://|mailto:|tel:|[/#]", re.IGNORECASE)


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return bool(_LINK.match(url))


# With `breaks`, a postal address keeps its lines.
_markdown = _Markdown("commonmark", {"html": False, "breaks": True}).disable("image")


def page_html(text: str) -> SafeString:
    tokens = _markdown.parse(text)
    for token in tokens:
        if token.tag == "h1":  # the page has its own
            token.tag = "h2"
    return mark_safe(_markdown.renderer.render(tokens, _markdown.options, {}))


def line_html(text: str) -> SafeString:
    return mark_safe(_markdown.renderInline(text))
