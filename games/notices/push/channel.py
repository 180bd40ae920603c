"""Encrypts a message for one device and leaves it with its push service (RFC 8030)."""

import json
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from itertools import accumulate
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import outbound
from accounts.models import MailTopic
from games.models import PushKey, Target
from games.notices.channel import Channel, Failure, Gone, Refused, Retry, ShortText
from games.notices.push import keys
from games.notices.push.device_names import device_name
from languages.messages import Message

KEY_REFUSED = Message("The push service doesn't accept this site's key or contact.")
_CALLS = (MailTopic.TURN, MailTopic.REMINDER)
_SHORTEST_LIFE = timedelta(minutes=1)
_USUAL_LIFE = timedelta(days=2)
_LONGEST_LIFE = timedelta(days=28)
# As JSON. The whole stays under 2 kB, since Firefox on Android has refused less than the RFC's 4.
_TITLE_BYTES = 300
_BODY_BYTES = 600


class Push(Channel):
    name = "push"
    label = "Push"
    column = "push"

    def send(self, target: Target, message: ShortText) -> None:
        self.prepare_send(target, message)()

    def prepare_send(self, target: Target, message: ShortText) -> Callable[[], None]:
        return partial(self._post, keys.site_key(), target, message)

    def _post(self, key: PushKey, target: Target, message: ShortText) -> None:
        body = keys.encrypted(_payload(message), key, target.details["keys"])
        headers = {"Authorization": keys.authorization(key, target.address)}
        try:
            reply = outbound.post(target.address, body, headers | _headers(message))
        except outbound.Forbidden as error:
            raise Refused(error.reason) from None
        except outbound.Unreachable as error:
            raise Retry(error.reason) from None
        if reply.status in (404, 410):
            raise Gone(Message("This device no longer takes our alerts. Turn them on there again."))
        if reply.status in (401, 403):
            raise Refused(KEY_REFUSED)
        if reply.status in (406, 408, 429) or reply.status >= 500:  # 406 is Microsoft's 429
            busy = Message("The push service is busy or down ({status}).", status=reply.status)
            raise Retry(busy, reply.retry_after)
        if not reply.ok:
            raise Refused(
                Message("The push service refused the message ({status}).", status=reply.status)
            )

    def name_of(self, target: Target) -> str | Message:
        return device_name(str(target))

    def check(self) -> str:
        devices = Target.objects.filter(channel=self.name)
        key = PushKey.objects.first()
        if (key and not keys.is_whole(key)) or (not key and devices.exists()):
            raise Failure(
                "The site's key is lost or damaged. Restore a backup. Or empty the table "
                "games_pushkey and restart, and each device renews itself at its next visit."
            )
        says = f"Signs as {keys.contact()}."
        if not settings.SITE_URL.startswith("https:"):
            says += " Until SITE_URL is https, only a browser on this machine can turn it on."
        if refused := devices.filter(last_error=KEY_REFUSED.text).count():
            says += f" Devices whose service refuses the key or SITE_URL: {refused}."
        return says


def _headers(message: ShortText) -> dict[str, str]:
    life = message.expires_at - timezone.now() if message.expires_at else _USUAL_LIFE
    return {
        "Content-Type": "application/octet-stream",
        "Content-Encoding": "aes128gcm",
        "TTL": str(int(min(max(life, _SHORTEST_LIFE), _LONGEST_LIFE).total_seconds())),
        # Only `high` wakes a dozing phone. A test has no topic.
        "Urgency": "high" if message.topic in (*_CALLS, "") else "normal",
        # Replaces one that still waits at the service, which isn't told the game.
        "Topic": salted_hmac("push-topic", message.game_id).hexdigest()[:32],
    }


def _payload(message: ShortText) -> bytes:
    """Builds a declarative push, which Safari shows itself and service-worker.js elsewhere."""
    title = " · ".join(filter(None, [message.headline, message.game_name]))
    notification: dict[str, Any] = {
        "title": _cut(title, _TITLE_BYTES),
        "body": _cut(message.text, _BODY_BYTES),
        "navigate": message.link,
        "tag": message.game_id or "test",
        "icon": f"{settings.SITE_URL}/favicon.ico",
        "lang": message.language,
        "data": {"is_call": message.topic in _CALLS},
        "app_badge": message.games_waiting,  # where Safari 18 looks for it
    }
    whole = {"web_push": 8030, "notification": notification, "app_badge": message.games_waiting}
    return json.dumps(whole, ensure_ascii=False, separators=(",", ":")).encode()


def _cut(text: str, size: int) -> str:
    sizes = accumulate(len(json.dumps(letter, ensure_ascii=False).encode()) - 2 for letter in text)
    fitting = sum(1 for so_far in sizes if so_far <= size)
    return text if fitting == len(text) else f"{text[:fitting]}…"
