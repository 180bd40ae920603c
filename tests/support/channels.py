"""Running the channels' jobs, and a channel that keeps what it is given."""

from unittest import mock

from games.notices import sending
from games.notices.channel import Channel
from games.notices.registry import CHANNELS


def deliver_all():
    """Sends what is due by every channel but mail."""
    # A round survives a message that can't be worded, which would pass for one rightly dropped.
    with mock.patch.object(sending.Round._logger, "exception", side_effect=AssertionError):
        for channel in CHANNELS:
            while sending.send_due(channel):
                pass


class Pigeon(Channel):
    """`failures` are raised one by one, before anything more is taken."""

    name, label, column = "pigeon", "Pigeon", "push"

    def __init__(self):
        self.taken, self.failures = [], []

    def send(self, target, message):
        if self.failures:
            raise self.failures.pop(0)
        self.taken.append((target.address, message))
