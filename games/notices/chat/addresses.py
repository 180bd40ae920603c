"""Works out which chat app a pasted address belongs to."""

import re
from typing import NamedTuple

from accounts import outbound
from languages.messages import Message, t

APPS = {"discord": "Discord", "slack": "Slack", "ntfy": "ntfy"}


class Address(NamedTuple):
    kind: str
    url: str
    host: str


class Unusable(Exception):
    """The address can't be used. The text tells the player why."""


class UnknownApp(Unusable):
    pass


class _UrlPattern(NamedTuple):
    host: str
    path: str
    advice: Message


_URL_PATTERNS = {
    "discord": _UrlPattern(
        r"(\w+\.)?discord(app)?\.(com|gg)",
        r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?",
        Message(
            "That is a Discord address, but not a webhook’s. In the channel’s settings, open "
            "Integrations, then Webhooks, and choose Copy Webhook URL."
        ),
    ),
    "slack": _UrlPattern(
        r"([\w-]+\.)*slack(-gov)?\.com",
        r"/services/\w+/\w+/\w+/?",
        Message(
            "That is a Slack address, but not an incoming webhook’s. "
            "Those start with https://hooks.slack.com/services/."
        ),
    ),
    "ntfy": _UrlPattern(
        r"ntfy\..+",
        r"(/[\w-]+)*/[\w-]{1,64}",
        Message("An ntfy address ends with its topic, as in https://ntfy.sh/your-topic."),
    ),
}


def recognise(pasted: str, kind: str = "") -> Address:
    """Returns the address and its app, with no network. `kind` counts if the host doesn't tell."""
    url = pasted.strip().removeprefix("<").removesuffix(">").partition("#")[0]
    if "://" not in url and "/" in url:  # as ntfy's app shows a topic
        url = f"https://{url}"
    try:
        target = outbound.check(url)
    except outbound.Forbidden as error:
        raise Unusable(str(error)) from None
    path = target.path.partition("?")[0]
    for app, pattern in _URL_PATTERNS.items():
        if re.fullmatch(pattern.host, target.host):
            if not re.fullmatch(pattern.path, path):
                raise Unusable(pattern.advice)
            return Address(app, url, target.host)
    if kind:
        return Address(kind, url, target.host)
    for app in ("discord", "slack"):  # any path could be an ntfy topic
        if re.fullmatch(_URL_PATTERNS[app].path, path):
            return Address(app, url, target.host)
    raise UnknownApp(t("What kind of address is that: Discord, Slack or ntfy?"))
