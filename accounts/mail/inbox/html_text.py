"""Turns HTML mail into plain text, with quotes and signature marked as in plain mail."""

import re
from html.parser import HTMLParser

_LONGEST = 200_000  # A reply stands above its quote, so only the quote is cut short.
_UNSEEN = {"script", "style", "title", "xml"}
_BLOCKS = {"blockquote", "div", "h1", "h2", "h3", "hr", "li", "p", "pre", "table", "td", "tr"}
# Classes and ids. A quote has an end, and the writer may go on below it; the others run to the end.
_QUOTE = re.compile(r"gmail_attr|moz-cite-prefix|protonmail_quote|yahoo_quoted")
# Older iOS Mail puts typed paragraphs in its AppleMailSignature.
_THE_REST = re.compile(
    r"(?<!applemail)signature|appendonsend|divrplyfwdmsg|mail-editor-reference-message"
    r"|olk_src_body_section|moz-forward-container"
)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._line = ""
        self._unseen = ""
        self._quote_tag, self._quote_depth = "", 0
        self._keeps_breaks = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        names = " ".join(value or "" for name, value in attrs if name in ("class", "id")).lower()
        if tag in _BLOCKS or tag == "br":
            self.end_line(even_if_empty=tag == "br")
        if tag in _UNSEEN:
            self._unseen = self._unseen or tag
        elif self._quote_depth:
            self._quote_depth += tag == self._quote_tag
        elif tag == "blockquote" or _QUOTE.search(names):
            self.end_line()
            self._quote_tag, self._quote_depth = tag, 1
        elif _THE_REST.search(names):
            self.end_line()
            self.lines.append("-- ")
        self._keeps_breaks |= tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unseen:
            self._unseen = ""
        if tag in _BLOCKS:
            self.end_line()
        if self._quote_depth and tag == self._quote_tag:
            self.end_line()
            self._quote_depth -= 1
            self.lines += [] if self._quote_depth else [""]
        self._keeps_breaks &= tag != "pre"

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        *whole, rest = data.split("\n") if self._keeps_breaks else [data]
        for line in whole:
            self._line += line
            self.end_line(even_if_empty=True)
        self._line += rest

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Skips Word's `<![if …]>`. Python before 3.13 raises on kinds that it doesn't know."""
        return self.parse_bogus_comment(i)

    def end_line(self, even_if_empty: bool = False) -> None:
        line = " ".join(self._line.split())
        if line or even_if_empty or "\xa0" in self._line:
            self.lines.append(f"> {line}" if self._quote_depth else line)
        self._line = ""


def html_as_text(html: str) -> str:
    reader = _Reader()
    # Never closed: all that it holds back is a tag with no end, and closing those is slow.
    reader.feed(html[:_LONGEST] + "<p>")
    return "\n".join(reader.lines)
