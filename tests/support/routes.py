"""The site's routes, as in "games/{game_id}/"."""

import re


def routes(patterns, prefix=""):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        if route.startswith("admin/"):  # one guard for them all; tests/staff goes inside
            yield "admin/"
        elif hasattr(entry, "url_patterns"):
            yield from routes(entry.url_patterns, route)
        else:
            braced = re.sub(r"\(\?P<(\w+)>.*?\)|<(?:int:)?(\w+)>", r"{\1\2}", route)
            yield braced.replace("^", "").rstrip("$")
