"""Turns staff's Markdown into HTML that can carry no script and loads nothing."""

import re
from functools import lru_cache

from django.utils.html import urlize
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

_LINK = re.compile(r"https?://|mailto:|tel:|[/#]", re.IGNORECASE)
_HOST = re.compile(r"[\w-]+(\.[\w-]+)+([/?#]|$)")


class _Markdown(MarkdownIt):
    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return super().normalizeLink(f"https://{url}" if _HOST.match(url) else url)

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return bool(_LINK.match(url))


def _link_bare_addresses(state: StateCore) -> None:
    for block in state.tokens:
        open_links = 0
        for token in block.children or ():
            if token.tag == "a":
                open_links += token.nesting
            elif token.type == "text" and not open_links:
                token.type, token.content = "html_inline", urlize(token.content, autoescape=True)


# With `breaks`, a postal address keeps its lines.
_markdown = (
    _Markdown("commonmark", {"html": False, "breaks": True}).disable("image").enable("table")
)
_markdown.core.ruler.push("bare_addresses", _link_bare_addresses)


@lru_cache(maxsize=2)  # the terms and the imprint, which take up to 0.1 s each
def page_html(text: str) -> SafeString:
    tokens = _markdown.parse(text)
    for token in tokens:
        if token.tag == "h1":  # the page has its own
            token.tag = "h2"
        token.attrs.pop("style", None)  # a column's alignment, which the page's policy would refuse
    return SafeString(_markdown.renderer.render(tokens, _markdown.options, {}))


def line_html(text: str) -> SafeString:
    return SafeString(_markdown.renderInline(" ".join(text.split())))
