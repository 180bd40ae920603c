"""What a channel is given, what it must do, and how it can fail."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from accounts.models import SendStatus
from games.models import Delivery, Target


@dataclass(frozen=True)
class ShortText:
    """Plain text, with whatever users typed in it. A channel escapes it in its own way."""

    headline: str
    text: str
    link: str
    game_id: str = ""
    game_name: str = ""
    games_waiting: int = 0
    topic: str = ""
    expires_at: datetime | None = None


class Failure(Exception):
    """Its words are shown to the target's owner and to staff: no address, and no reply's body."""


class Retry(Failure):
    """It may work later. `after` is the wait that the other side asked for."""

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
        """Returns once the message was taken, within seconds, or raises a Failure."""
        raise NotImplementedError

    def call_to(self, target: Target, message: ShortText) -> Callable[[], None]:
        """`send`, for a thread with no database. A channel that needs one reads it here."""
        return partial(self.send, target, message)

    def give_up(self, target: Target, reason: str) -> None:
        """The target is gone, or has failed for too long."""
        Target.objects.filter(pk=target.pk).delete()

    def check(self) -> str:
        """For `doctor`: a sentence on how it is set up, or a Failure. It calls no other host."""
        return "It needs no setting."

    def gather(self) -> None:
        """Queues deliveries that no notice stands behind. It is called before every round."""

    def word(self, delivery: Delivery) -> ShortText | SendStatus:
        """The message of a delivery that `gather` queued, or the reason for sending none."""
        raise NotImplementedError
