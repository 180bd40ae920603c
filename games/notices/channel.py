"""Defines a channel, which is a way to send notices besides mail, with its message and errors."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from django.utils import timezone

from accounts.models import SendStatus
from games.models import Delivery, Target
from languages.current import current
from languages.messages import Message
from languages.speaking import in_english
from languages.stored import stored, worded


@dataclass(frozen=True)
class ShortText:
    """A message for push or a chat app, in plain text. Each channel escapes it in its own way."""

    headline: str
    text: str
    link: str
    game_id: str = ""
    game_name: str = ""
    games_waiting: int = 0
    topic: str = ""
    expires_at: datetime | None = None
    language: str = field(default_factory=lambda: current().code)


class Post(NamedTuple):
    """A message for a hook, to be worded in its owner's language. A list is of sentences."""

    headline: str | Message
    text: str | Message | list[Message]
    link: str

    def as_stored(self) -> dict[str, Any]:
        return {"headline": stored(self.headline), "text": stored(self.text), "link": self.link}

    def worded(self) -> ShortText:
        return worded_post(self.as_stored())


def worded_post(post: dict[str, Any]) -> ShortText:
    with timezone.override(UTC):  # A channel's readers have many zones.
        return ShortText(worded(post["headline"]), worded(post["text"]), post["link"])


class Failure(Exception):
    """A message was not sent.

    Its owner reads `reason`, and staff its text in English, so it holds no address or reply body.
    """

    def __init__(self, reason: str | Message) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        with in_english():
            return str(self.reason)


class Retry(Failure):
    """Sending may work later. `after` is the wait that the other side asked for."""

    def __init__(self, reason: str | Message, after: timedelta | None = None) -> None:
        super().__init__(reason)
        self.after = after


class Refused(Failure):
    """This message will never be taken, though another may be."""


class Gone(Failure):
    """The address is dead."""


class Channel:
    name: str  # as in `Target.channel`
    label: str
    column: str  # of the settings' table, which channels may share

    def send(self, target: Target, message: ShortText) -> None:
        """Sends the message within seconds, or raises a Failure."""
        raise NotImplementedError

    def prepare_send(self, target: Target, message: ShortText) -> Callable[[], None]:
        """Returns `send` for a thread with no database, having read what it needs."""
        return partial(self.send, target, message)

    def give_up(self, target: Target, reason: str | Message) -> None:
        """Removes a target that is gone, or has failed for too long."""
        Target.objects.filter(pk=target.pk).delete()

    def name_of(self, target: Target) -> str | Message:
        return str(target)

    def check(self) -> str:
        """Describes the set-up for `doctor`, or raises a Failure. It calls no other host."""
        return "It needs no setting."

    def queue_posts(self) -> None:
        """Queues deliveries that no notice stands behind. It is called before every round."""

    def text_of(self, delivery: Delivery) -> ShortText | SendStatus:
        """Returns the message of a delivery that `queue_posts` made, or why none is sent."""
        raise NotImplementedError
