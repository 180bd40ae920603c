"""Formats a message for each chat app. All but its link stays plain text, and pings nobody."""

import json
import re
from base64 import b64encode
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlsplit

from accounts.printable import blank_unprintable
from accounts.text_direction import shortened
from games.notices.channel import ShortText

_LONGEST_TITLE = 150
_LONGEST_TEXT = 700  # Escaped, it fits Discord's 2,000 characters and ntfy's 4,096 bytes.
_NO_PREVIEWS = 4  # Discord's flag SUPPRESS_EMBEDS
# After each of these, a space of no width keeps an app from seeing a mention, link or emoji.
_TRIGGER = re.compile(r"@(?=\S)|:(?=[^\s\d])|(?<!\d):(?=\d)|\.(?=[^\W\d])|(?<=\d)\.(?=\d+\.\d)")
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]]|^[#+-]|(?<=^\d)\.|(?<=^\d\d)\.", re.MULTILINE)


class _Words(NamedTuple):
    title: str
    text: str
    link: str  # the site's own


class Request(NamedTuple):
    url: str
    body: bytes
    headers: dict[str, str]


def request_for(kind: str, url: str, message: ShortText) -> Request:
    title = " · ".join(filter(None, [message.headline, message.game_name]))
    title = _plain(" ".join(title.split()), _LONGEST_TITLE)
    text = _plain(message.text, _LONGEST_TEXT)
    return _FORMATS[kind](url, _Words(title, text, message.link))


def _plain(text: str, longest: int) -> str:
    inert = _TRIGGER.sub("\\g<0>\u200b", blank_unprintable(text)).strip()
    return shortened(inert, longest)


def _discord(url: str, message: _Words) -> Request:
    title, text = (_MARKDOWN.sub(r"\\\g<0>", part) for part in message[:2])
    # Without `wait`, Discord says yes before it knows.
    parts = urlsplit(url)
    query = [pair for pair in parts.query.split("&") if pair and not pair.startswith("wait=")]
    return _as_json(
        parts._replace(query="&".join([*query, "wait=true"])).geturl(),
        content=_lines(f"**{title}**", text, message.link),
        allowed_mentions={"parse": []},
        flags=_NO_PREVIEWS,
    )


def _slack(url: str, message: _Words) -> Request:
    text = _lines(*message).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _as_json(url, text=text, mrkdwn=False, unfurl_links=False, unfurl_media=False)


def _ntfy(url: str, message: _Words) -> Request:
    title = message.title
    if not title.isascii() or "=?" in title:  # ntfy reads RFC 2047
        title = f"=?UTF-8?B?{b64encode(title.encode()).decode()}?="
    headers = {"Content-Type": "text/plain; charset=utf-8", "Title": title, "Click": message.link}
    return Request(url, (message.text or message.title).encode(), headers)


def _lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def _as_json(url: str, **fields: object) -> Request:
    return Request(url, json.dumps(fields).encode(), {"Content-Type": "application/json"})


_FORMATS: dict[str, Callable[[str, _Words], Request]] = {
    "discord": _discord,
    "slack": _slack,
    "ntfy": _ntfy,
}
