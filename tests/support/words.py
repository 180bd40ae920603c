"""The words on a page."""

import re
from html import unescape

from django.utils.html import strip_tags


def words_in(page):
    # Django refuses to strip a tag that holds as much markup as the game page's prebuilt sheets do.
    page = re.sub(r"data-sheets='[^']*'", "", page)
    return " ".join(unescape(strip_tags(page)).split())


def without_indentation(html):
    """So that a test can look for `<b>One two</b>`, however the template wraps its lines."""
    pieces = re.split(r"(<pre\b.*?</pre>|<textarea\b.*?</textarea>)", html, flags=re.S)
    for place in range(0, len(pieces), 2):
        text = re.sub(r" *\n\s+| +\n|(?<=>)\n|\n(?=<)", "\0", pieces[place])
        text = re.sub(r"(<\w[^<>]*>)\0", r"\1", re.sub(r"\0(?=</|>)", "", text))
        pieces[place] = text.replace("\0", " ")
    return "".join(pieces)
