"""The one place where mail leaves the site."""

import re
import smtplib
from contextlib import suppress

from django.core.mail import EmailMultiAlternatives, get_connection
from django.core.mail.backends.base import BaseEmailBackend

from accounts.mail.compose import Mail

# Replies about the site's own standing, such as a relay that wants a password. Taking those for
# dead addresses would stop every player's mail over one wrong setting.
_ABOUT_THE_SITE = re.compile(rb"\b5\.(7\.\d+|1\.[78])\b|relay|sender|authenticat", re.IGNORECASE)
_MAILBOX_FULL = re.compile(rb"\b5\.2\.2\b|quota", re.IGNORECASE)
_NO_SUCH_ADDRESS = re.compile(rb"\b5\.1\.[1236]\b")


class ServerUnavailable(Exception):
    """No mail can go just now."""


class PutOff(Exception):
    """The server answers, but won't take this mail now."""


class AddressRefused(Exception):
    """Nothing will ever reach this address."""


class Sender:
    """Sends over one connection, opened when first needed."""

    def __init__(self) -> None:
        self._connection: BaseEmailBackend | None = None

    def send(self, mail: Mail) -> None:
        headers = {"Auto-Submitted": "auto-generated", **mail.headers}
        message = EmailMultiAlternatives(
            mail.subject, mail.text, to=[mail.address], headers=headers
        )
        message.attach_alternative(mail.html, "text/html")
        try:
            if self._connection is None:
                self._connection = get_connection()
                self._connection.open()
            self._connection.send_messages([message])
        except smtplib.SMTPRecipientsRefused as error:
            [(code, reply)] = error.recipients.values()
            if code == 421:  # The server is hanging up.
                raise ServerUnavailable(_describe(code, reply)) from error
            verdict = AddressRefused if _refuses_for_good(code, reply) else PutOff
            raise verdict(_describe(code, reply)) from error
        except smtplib.SMTPDataError as error:
            code, text = error.smtp_code, error.smtp_error
            reply = text if isinstance(text, bytes) else text.encode()
            verdict = AddressRefused if _NO_SUCH_ADDRESS.search(reply) else PutOff
            raise verdict(_describe(code, reply)) from error
        except OSError as error:  # Time-outs, TLS, and smtplib's other errors.
            raise ServerUnavailable(f"{type(error).__name__}: {error}") from error

    def close(self) -> None:
        if self._connection is not None:
            with suppress(OSError):  # A rough goodbye takes back nothing that was accepted.
                self._connection.close()


def _refuses_for_good(code: int, reply: bytes) -> bool:
    return code in (501, 550, 551, 553, 554, 556) and not (
        _ABOUT_THE_SITE.search(reply) or _MAILBOX_FULL.search(reply)
    )


def _describe(code: int, reply: bytes) -> str:
    return f"{code} {reply.decode(errors='replace')}"
