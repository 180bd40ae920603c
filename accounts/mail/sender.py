"""Hands mail to the mail server. No other module does."""

import smtplib
from collections.abc import Callable
from contextlib import suppress
from email.header import Header
from email.mime.image import MIMEImage
from email.policy import compat32
from typing import Any

from django.core.mail import EmailMultiAlternatives, get_connection
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend

from accounts.mail import backends
from accounts.mail.compose import Mail

# At the usual 78, a long link is folded straight after the colon, which breaks some DKIM signers.
_FOLD_ONLY_WHAT_MUST_BE = compat32.clone(max_line_length=998)
_ENCODED_WORD = "=?"
_HANGING_UP = 421


class ServerUnavailable(Exception):
    """No mail can go just now."""


class PutOff(Exception):
    """The server answers, but won't take this mail now."""


class Refused(PutOff):
    """The server calls its answer final. That may be about the address, the mail or the site."""


class SiteRefused(ServerUnavailable):
    """The server answers, but won't have the site's password or its sender's address."""


class Unconfirmed(ServerUnavailable):
    """The server got the whole mail and never said whether it took it."""


class Message(EmailMultiAlternatives):
    def message(self) -> Any:
        message = super().message()
        message.policy = _FOLD_ONLY_WHAT_MUST_BE
        # Text that looks like an encoded word stays text only inside a real one.
        subject = str(self.subject)
        is_plain = subject.isascii() and _ENCODED_WORD not in subject
        header = Header(subject, "us-ascii" if is_plain else "utf-8", header_name="Subject")
        if message.get_content_subtype() == "related":
            message.set_param("type", "multipart/alternative")  # RFC 2387 asks for it
        message.replace_header("Subject", header.encode(maxlinelen=998 if is_plain else 76))
        return message


class Sender:
    """Sends over one connection, opened when first needed.

    `while_waiting` is called now and then while a slow server thinks about a mail.
    """

    def __init__(self, while_waiting: Callable[[], object] = lambda: None) -> None:
        self._connection: BaseEmailBackend | None = None
        self._while_waiting = while_waiting

    def send(self, mail: Mail) -> None:
        if _ENCODED_WORD in mail.address:  # Django would decode it, and write to someone else.
            raise Refused("553 An address can't hold an encoded word")
        headers = {
            "Auto-Submitted": "auto-generated",
            "Content-Language": mail.language,
            **mail.headers,
        }
        message = Message(mail.subject, mail.text, to=[mail.address], headers=headers)
        message.attach_alternative(mail.html, "text/html")
        for name, png in mail.pictures.items():
            message.mixed_subtype = "related"
            message.attach(_embedded(name, png))
        try:
            self._connect().send_messages([message])
        except OSError as error:  # smtplib's errors, time-outs and TLS
            raise _send_error(error) from error

    def check_connection(self) -> None:
        """Logs in and names the sender, without sending a mail."""
        try:
            if isinstance(backend := self._connect(), backends.SmtpBackend):
                backend.offer_sender()
        except OSError as error:
            raise _send_error(error) from error

    def close(self) -> None:
        if self._connection is not None:
            with suppress(OSError):  # A rough goodbye takes back nothing that was accepted.
                self._connection.close()

    def _connect(self) -> BaseEmailBackend:
        if self._connection is None:
            self._connection = get_connection()
            if type(self._connection) in (smtp.EmailBackend, backends.SmtpBackend):
                self._connection = backends.SmtpBackend(self._while_waiting)
            self._connection.open()
        return self._connection


def _embedded(name: str, png: bytes) -> MIMEImage:
    part = MIMEImage(png, "png")
    part["Content-ID"] = f"<{name}>"
    part.add_header("Content-Disposition", "inline", filename=f"{name.partition('.')[0]}.png")
    return part


def _send_error(error: OSError) -> Exception:
    match error:
        case smtplib.SMTPRecipientsRefused():
            [(code, reply)] = error.recipients.values()
            return _error_for_reply(code, _text(reply))
        case smtplib.SMTPDataError():
            return _error_for_reply(error.smtp_code, _text(error.smtp_error))
        case smtplib.SMTPAuthenticationError() | smtplib.SMTPSenderRefused():
            kind = ServerUnavailable if error.smtp_code == _HANGING_UP else SiteRefused
            return kind(f"{error.smtp_code} {_text(error.smtp_error)}")
        case backends.NoAnswerToMail():
            return Unconfirmed("The server never answered the end of the mail")
    return ServerUnavailable(f"{type(error).__name__}: {error}")


def _error_for_reply(code: int, reply: str) -> Exception:
    said = f"{code} {reply}"
    if code == _HANGING_UP:
        return ServerUnavailable(said)
    return Refused(said) if code >= 500 else PutOff(said)


def _text(reply: bytes | str) -> str:
    return " ".join((reply if isinstance(reply, str) else reply.decode(errors="replace")).split())
