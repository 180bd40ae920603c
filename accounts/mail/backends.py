"""Has the mail backends: SMTP with patience for slow servers, and files where there is none."""

import re
import secrets
import selectors
import smtplib
import time
from base64 import b64encode
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

# A server may scan a mail before it answers the final dot. A client that hangs up meanwhile
# sends a copy with every try, so RFC 5321 (4.5.3.2.6) has it wait for ten minutes.
FINAL_DOT_SECONDS = 600.0
_GO_AHEAD = 354


class NoAnswerToMail(smtplib.SMTPServerDisconnected):
    """The whole mail was handed over, so the server may have taken it."""


class Client(smtplib.SMTP):
    while_waiting: Callable[[], object]
    _mail_is_next = False

    def getreply(self) -> tuple[int, bytes]:
        ends_a_mail, self._mail_is_next = self._mail_is_next, False
        code, reply = self._await_final_reply() if ends_a_mail else super().getreply()
        self._mail_is_next = code == _GO_AHEAD
        return code, reply

    def _await_final_reply(self) -> tuple[int, bytes]:
        assert self.sock
        give_up_at = time.monotonic() + FINAL_DOT_SECONDS
        try:
            with selectors.DefaultSelector() as selector:
                selector.register(self.sock, selectors.EVENT_READ)
                while not selector.select(self.timeout):
                    if time.monotonic() > give_up_at:
                        raise TimeoutError("timed out")
                    self.while_waiting()
            return super().getreply()
        except OSError as error:
            self.close()
            raise NoAnswerToMail(str(error)) from error

    def login(
        self, user: str, password: str, *, initial_response_ok: bool = True
    ) -> tuple[int, bytes]:
        if (user + password).isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        # smtplib encodes them as ASCII, where RFC 4616 has UTF-8.
        self.ehlo_or_helo_if_needed()
        offered = self.esmtp_features.get("auth", "").upper().split()
        if "PLAIN" in offered:
            lines = ["AUTH PLAIN " + _base64(f"\0{user}\0{password}")]
        elif "LOGIN" in offered:
            lines = ["AUTH LOGIN", _base64(user), _base64(password)]
        else:
            raise smtplib.SMTPNotSupportedError("The server offers neither AUTH PLAIN nor LOGIN.")
        for line in lines:
            code, reply = self.docmd(line)
            if code != 334:
                break
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class _TlsClient(Client, smtplib.SMTP_SSL):
    pass


class SmtpBackend(smtp.EmailBackend):
    """Sends by SMTP, calling `while_waiting` after each EMAIL_TIMEOUT without a final answer."""

    def __init__(self, while_waiting: Callable[[], object] = lambda: None, **options: Any) -> None:
        super().__init__(**options)
        self._while_waiting = while_waiting

    def connection_class(self, *arguments: Any, **options: Any) -> Client:
        client = (_TlsClient if self.use_ssl else Client)(*arguments, **options)
        client.while_waiting = self._while_waiting
        return client

    def offer_sender(self) -> None:
        assert self.connection
        self.connection.ehlo_or_helo_if_needed()
        code, reply = self.connection.mail(settings.DEFAULT_FROM_EMAIL)
        if code != 250:
            raise smtplib.SMTPSenderRefused(code, reply, settings.DEFAULT_FROM_EMAIL)


def _base64(text: str) -> str:
    return b64encode(text.encode()).decode()


class EmlBackend(BaseEmailBackend):
    """Writes each mail to an `.eml` file in `settings.EMAIL_FILE_PATH`, and prints a line."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder = Path(settings.EMAIL_FILE_PATH)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for message in email_messages:
            path = folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}-{secrets.token_hex(3)}.eml"
            # Renamed into place, so that whoever watches the folder never reads half a mail.
            partial = path.with_suffix(".part")
            partial.write_bytes(message.message().as_bytes(linesep="\r\n"))
            partial.rename(path)
            _announce(message, path)
        return len(email_messages)


def _announce(message: EmailMessage, path: Path) -> None:
    if settings.SITE_URL.startswith("https:"):  # A public site's log is no place for ways in.
        print(f"Mail kept in {path}", flush=True)
        return
    # A mail's own link stands alone on a line; a sign-in code is in the subject.
    link = re.search(rf"^{re.escape(settings.SITE_URL)}/\S*$", str(message.body), re.MULTILINE)
    line = f"Mail to {', '.join(message.to)}: {message.subject}"
    print(f"{line}\n    {link[0]}" if link else line, flush=True)
