"""Which chat app a pasted address belongs to."""

import re
from typing import NamedTuple

from accounts import outbound

APPS = {"discord": "Discord", "slack": "Slack", "ntfy": "ntfy"}


class Address(NamedTuple):
    kind: str
    url: str
    host: str


class Unusable(Exception):
    """Its text is for the player."""


class UnknownApp(Unusable):
    pass


class _Signs(NamedTuple):
    host: str
    path: str
    advice: str


_SIGNS = {
    "discord": _Signs(
        r"(\w+\.)?discord(app)?\.(com|gg)",
        r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?",
        "That is a Discord address, but not a webhook’s. In the channel’s settings, open "
        "Integrations, then Webhooks, and choose Copy Webhook URL.",
    ),
    "slack": _Signs(
        r"([\w-]+\.)*slack(-gov)?\.com",
        r"/services/\w+/\w+/\w+/?",
        "That is a Slack address, but not an incoming webhook’s. "
        "Those start with https://hooks.slack.com/services/.",
    ),
    "ntfy": _Signs(
        r"ntfy\..+",
        r"(/[\w-]+)*/[\w-]{1,64}",
        "An ntfy address ends with its topic, as in https://ntfy.sh/your-topic.",
    ),
}


def recognise(pasted: str, kind: str = "") -> Address:
    """`kind` counts where the host doesn't tell. This uses no network."""
    url = pasted.strip().removeprefix("<").removesuffix(">").partition("#")[0]
    if "://" not in url and "/" in url:  # as ntfy's app shows a topic
        url = f"https://{url}"
    try:
        target = outbound.check(url)
    except outbound.Forbidden as error:
        raise Unusable(str(error)) from None
    path = target.path.partition("?")[0]
    for app, signs in _SIGNS.items():
        if re.fullmatch(signs.host, target.host):
            if not re.fullmatch(signs.path, path):
                raise Unusable(signs.advice)
            return Address(app, url, target.host)
    if kind:
        return Address(kind, url, target.host)
    for app in ("discord", "slack"):  # any path could be an ntfy topic
        if re.fullmatch(_SIGNS[app].path, path):
            return Address(app, url, target.host)
    raise UnknownApp("The address doesn’t tell its kind. Is it for Discord, Slack or ntfy?")
