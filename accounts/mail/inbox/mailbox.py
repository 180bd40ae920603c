"""Talks to the IMAP server. It marks no mail as read, since people may use the mailbox too."""

import imaplib
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any

from django.conf import settings

from accounts.mail.inbox.incoming import MOST_BYTES
from accounts.printable import short_error

# A line of LIST's answer, for the folder that RFC 6154 marks as holding spam.
_SPAM_FOLDER = re.compile(rb'(?i)\([^)]*\\Junk\b[^)]*\) \S+ "?([ !#-\[\]-~]+)"?')


class MailboxUnavailable(Exception):
    """The mailbox can't be read. The text says why."""


class LoginRefused(MailboxUnavailable):
    pass


class Mailbox:
    def __init__(self, client: imaplib.IMAP4, folder: str) -> None:
        self._client = client
        self.open(folder)

    def open(self, folder: str) -> None:
        _checked(self._client.select(f'"{folder}"'))
        # While this stays the same, a mail keeps its number and later mail gets higher ones.
        self.numbering = int(self._client.response("UIDVALIDITY")[1][0])
        self._next_number = int(self._client.response("UIDNEXT")[1][0] or 1)

    def spam_folder(self) -> str | None:
        lines = (line for line in _checked(self._client.list()) if isinstance(line, bytes))
        found = next(filter(None, map(_SPAM_FOLDER.fullmatch, lines)), None)
        return found[1].decode() if found else None

    def last_number_before(self, day: datetime) -> int:
        since = self.search("SINCE", imaplib.Time2Internaldate(day)[1:12])
        return min(since, default=self._next_number) - 1

    def search(self, *criteria: str) -> list[int]:
        found = _checked(self._client.uid("SEARCH", *criteria))
        return sorted(int(number) for line in found for number in (line or b"").split())

    def numbers_after(self, last: int) -> list[int]:
        # "5:*" also gives the newest mail when that is number 4.
        return [number for number in self.search("UID", f"{last + 1}:*") if number > last]

    def fetch(self, number: int) -> bytes:
        """Returns a mail, or b"" if it has gone. One that is too big is cut just past the limit."""
        answer = self._client.uid("FETCH", str(number), f"(BODY.PEEK[]<0.{MOST_BYTES + 1}>)")
        return next((each[1] for each in _checked(answer) if isinstance(each, tuple)), b"")

    def delete(self, number: int) -> None:
        _checked(self._client.uid("STORE", str(number), "+FLAGS.SILENT", r"(\Deleted)"))
        # A plain EXPUNGE would also remove what someone else has only marked.
        if b"UIDPLUS" in _checked(self._client.capability())[0].upper().split():
            _checked(self._client.uid("EXPUNGE", str(number)))


@contextmanager
def open_mailbox() -> Iterator[Mailbox]:
    inbox, timeout = settings.INBOX, settings.EMAIL_TIMEOUT
    assert inbox
    client: imaplib.IMAP4 | None = None
    try:
        tls = ssl.create_default_context()  # imaplib's own checks no certificate
        if inbox.implicit_tls:
            client = imaplib.IMAP4_SSL(inbox.host, inbox.port, ssl_context=tls, timeout=timeout)
        else:
            client = imaplib.IMAP4(inbox.host, inbox.port, timeout)
        if inbox.starttls:
            client.starttls(tls)
        _log_in(client, inbox.user, inbox.password)
        yield Mailbox(client, inbox.folder)
        with suppress(OSError, imaplib.IMAP4.error):
            client.logout()
    except (OSError, imaplib.IMAP4.error) as error:
        raise MailboxUnavailable(_words(error)) from error
    finally:
        if client:
            with suppress(OSError):
                client.shutdown()


def _log_in(client: imaplib.IMAP4, user: str, password: str) -> None:
    try:
        if "AUTH=PLAIN" in client.capabilities or not (user + password).isascii():
            client.authenticate("PLAIN", lambda _: f"\0{user}\0{password}".encode())
        else:
            client.login(user, password)
    except imaplib.IMAP4.abort:
        raise
    except imaplib.IMAP4.error as error:
        raise LoginRefused(_words(error)) from error


def _checked(answer: tuple[str, list[Any]]) -> list[Any]:
    status, lines = answer
    if status != "OK":
        raise imaplib.IMAP4.error(lines[-1])
    return lines


def _words(error: Exception) -> str:
    said = error.args[0] if error.args else ""
    text = said.decode(errors="replace") if isinstance(said, bytes) else str(error)
    return short_error(text) or type(error).__name__
