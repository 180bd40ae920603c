"""A real SMTP server on loopback that keeps what it gets, and can be made to fail or hang."""

import asyncio
import re
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import parseaddr
from typing import Any, Self

from aiosmtpd.controller import Controller

from tests.support.programs import free_port, wait_for


class Smtp:
    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.messages: list[EmailMessage] = []
        self.refusals: dict[str, str] = {}  # address: a reply such as "550 No such user"
        self.hanging = False
        self.hung = 0  # how many senders were left waiting

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        self._controller = Controller(
            self, "127.0.0.1", self.port, ready_timeout=60, server_hostname="localhost"
        )
        self._controller.start()

    def stop(self) -> None:
        if not self._controller.loop.is_closed():
            self._controller.stop()

    async def handle_RCPT(  # noqa: N802
        self, server: Any, session: Any, envelope: Any, address: str, options: Any
    ) -> str:
        self.hung += self.hanging
        while self.hanging:
            await asyncio.sleep(0.05)
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:  # noqa: N802
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def to(self, address: str, subject: str = "") -> list[EmailMessage]:
        return [
            message
            for message in self.messages
            if address == parseaddr(message["To"])[1]
            and subject.lower() in message["Subject"].lower()
        ]

    def wait_for(self, address: str, subject: str = "", count: int = 1) -> EmailMessage:
        """The count-th mail to this address with these words in its subject."""
        return wait_for(
            lambda: self.to(address, subject)[count - 1 :], f"mail {subject!r} to {address}"
        )[0]


def text_of(message: EmailMessage) -> str:
    body = message.get_body(("plain",))
    assert body
    return str(body.get_content())


def links_in(message: EmailMessage) -> list[str]:
    return re.findall(r"https?://[^\s<>]+", text_of(message))
