"""Push and chat for some of the drill's players."""

from tests.support.flaky import FlakyServices
from tests.support.site import Site

_SITE_KEY = "from games.notices.push.keys import site_key; print(site_key().public)"
_ADD_TARGETS = """
from accounts.models import User
for name, channel, address, details in {targets!r}:
    user = User.objects.get(username=name)
    user.targets.create(channel=channel, address=address, details=details)
"""
_WAYS = (("push", "chat"), ("push",), ("chat",))


class Phones:
    def __init__(self, site: Site, services: FlakyServices, names: list[str]) -> None:
        self._chat, self._subscriptions = services.chat, {}
        key, targets = site.shell(_SITE_KEY).strip(), []
        for number, name in enumerate(names):
            ways = _WAYS[number % len(_WAYS)]
            if "push" in ways:
                self._subscriptions[name] = device = services.push.subscribe(key)
                keys = {each: device.fields[each] for each in ("p256dh", "auth")}
                targets.append(
                    (name, "push", device.fields["endpoint"], {"keys": keys, "site": key})
                )
            if "chat" in ways:
                targets.append((name, "chat", self._chat.url(name), {"kind": "discord"}))
        site.shell(_ADD_TARGETS.format(targets=targets))
        self.targets = len(targets)

    def count(self, name: str, channel: str) -> int:
        """Of the messages that came."""
        return len(
            self._subscriptions[name].received if channel == "push" else self._chat.texts(name)
        )
