"""The words on a page."""

import re
from html import unescape

from django.utils.html import strip_tags


def words_in(page):
    # Django refuses to strip a tag that holds as much markup as the game page's looks do.
    page = re.sub(r"data-looks='[^']*'", "", page)
    return " ".join(unescape(strip_tags(page)).split())
