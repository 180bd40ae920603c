"""Defines a channel, which is a way to send notices besides mail, with its message and errors."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from accounts.models import SendStatus
from games.models import Delivery, Target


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


class Failure(Exception):
    """A message was not sent.

    Its owner and staff read why, so it holds no address or reply body.
    """


class Retry(Failure):
    """Sending may work later. `after` is the wait that the other side asked for."""

    def __init__(self, words: str, after: timedelta | None = None) -> None:
        super().__init__(words)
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

    def give_up(self, target: Target, reason: str) -> None:
        """Removes a target that is gone, or has failed for too long."""
        Target.objects.filter(pk=target.pk).delete()

    def check(self) -> str:
        """Describes the set-up for `doctor`, or raises a Failure. It calls no other host."""
        return "It needs no setting."

    def queue_posts(self) -> None:
        """Queues deliveries that no notice stands behind. It is called before every round."""

    def text_of(self, delivery: Delivery) -> ShortText | SendStatus:
        """Returns the message of a delivery that `queue_posts` made, or why none is sent."""
        raise NotImplementedError
