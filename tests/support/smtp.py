"""A real SMTP server on loopback that keeps what it gets, and can be made to fail or hang."""

import asyncio
import re
import ssl
from collections.abc import Callable
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import parseaddr
from typing import Any, Self
from urllib.parse import quote

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.programs import free_port, wait_for


class Smtp:
    """With `starttls` or `implicit_tls` it insists on that, and with `login` on a password."""

    def __init__(
        self,
        *,
        starttls: ssl.SSLContext | None = None,
        implicit_tls: ssl.SSLContext | None = None,
        login: tuple[str, str] | None = None,
        mechanisms_left_out: tuple[str, ...] = (),
    ) -> None:
        self.port = free_port()
        scheme = "smtp+tls" if starttls else "smtp+ssl" if implicit_tls else "smtp"
        user = f"{quote(login[0], '')}:{quote(login[1], '')}@" if login else ""
        self.url = f"{scheme}://{user}127.0.0.1:{self.port}"
        self.login = login
        self.logins = 0  # tries, right or wrong
        self._options = {
            "ssl_context": implicit_tls,
            "tls_context": starttls,
            "require_starttls": bool(starttls),
            "authenticator": self._authenticate,
            "auth_require_tls": bool(starttls),
            "auth_exclude_mechanism": mechanisms_left_out,
        }
        self.raw: list[bytes] = []
        self.sender_refusal = ""
        self.final_reply = "250 OK"
        self.scanning = False  # keeps a mail, and holds back the answer to its final dot
        self.messages: list[EmailMessage] = []
        self.refusals: dict[str, str] = {}  # address: a reply such as "550 No such user"
        self.pass_on: Callable[[bytes], object] = lambda _: None  # each mail that it takes
        self.hanging = False
        self.hung = 0  # how many senders were left waiting

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        self._controller = Controller(
            self,
            "127.0.0.1",
            self.port,
            ready_timeout=60,
            server_hostname="localhost",
            **self._options,
        )
        self._controller.start()

    def stop(self) -> None:
        if not self._controller.loop.is_closed():
            self._controller.stop()

    def _authenticate(self, *arguments: Any) -> AuthResult:
        self.logins += 1
        given = tuple(part.decode() for part in arguments[-1])
        return AuthResult(success=given == self.login, handled=False)

    async def handle_MAIL(  # noqa: N802
        self, server: Any, session: Any, envelope: Any, address: str, options: Any
    ) -> str:
        if self.login and not session.authenticated:
            return "530 5.7.0 Authentication required"
        if self.sender_refusal:
            return self.sender_refusal
        envelope.mail_from = address
        return "250 OK"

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
        if self.final_reply.startswith("250"):
            self.raw.append(envelope.content)
            self.pass_on(envelope.content)
            self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        while self.scanning:
            await asyncio.sleep(0.01)
        return self.final_reply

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
