"""Mail, push and chat services on loopback, each failing a share of the time."""

import random
from contextlib import ExitStack

from tests.support.chat import ChatService
from tests.support.push import HANG_UP, PushService
from tests.support.smtp import Smtp

_SEED = 31  # whose first call fails, so that even a short run meets a failure


class _FlakySmtp(Smtp):
    def __init__(self):
        super().__init__()
        self.rng, self.failing_share, self.failures = random.Random(_SEED), 0, 0

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.rng.random() < self.failing_share:
            self.failures += 1
            return "451 Try again later"
        return await super().handle_DATA(server, session, envelope)


class FlakyServices(ExitStack):
    """All works until `start_failing`, since a hook must pass its test to be kept."""

    def __enter__(self):
        self.smtp = self.enter_context(_FlakySmtp())
        self.push = self.enter_context(PushService())
        self.chat = self.enter_context(ChatService())
        self._push_rng, self._push_failures = random.Random(_SEED), 0
        return self

    def start_failing(self):
        self.smtp.failing_share = self.chat.failing_share = 0.1
        self.chat._random.seed(_SEED)
        self.push.fail = self._fail_a_push

    def _fail_a_push(self):
        if self._push_rng.random() >= 0.1:
            return None
        self._push_failures += 1
        return self._push_rng.choice([500, 503, (429, {"Retry-After": "20"}), HANG_UP])

    @property
    def failures(self):
        return {"mail": self.smtp.failures, "push": self._push_failures, "chat": self.chat.failures}
