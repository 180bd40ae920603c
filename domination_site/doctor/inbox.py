"""Checks the site's own mailbox, with the code that reads it."""

import secrets
import ssl
import time
from contextlib import closing

from django.conf import settings

from accounts.mail.compose import Mail, message_id
from accounts.mail.inbox.mailbox import LoginRefused, MailboxUnavailable, open_mailbox
from accounts.mail.inbox.sent import tagged_address
from accounts.mail.sender import PutOff, Sender, ServerUnavailable
from domination_site.doctor.findings import Failure, first_line

_TRIES, _SECONDS_BETWEEN_TRIES = 20, 3
_TAGS = (
    "IMAP_URL must be the mailbox of EMAIL_FROM. If that takes no address with a +tag, "
    "end IMAP_URL with ?replies=off."
)


def check_inbox(may_send: bool) -> str:
    inbox = settings.INBOX
    assert inbox
    tls = "over TLS" if inbox.starttls or inbox.implicit_tls else "without TLS"
    found = f"{inbox.host}:{inbox.port}, {tls}, opens {inbox.folder}"
    try:
        with open_mailbox():
            pass
        if not inbox.takes_replies:
            return f"{found}, for bounces only."
        if not may_send:
            return f"{found}. With --mail ADDRESS, a reply address is tried too."
        _try_a_reply_address()
    except MailboxUnavailable as error:
        raise Failure(f"{first_line(error)}. {_mailbox_advice(error)}") from error
    return f"{found}, and mail to a reply address arrives there."


def _try_a_reply_address() -> None:
    tag = f"doctor-{secrets.token_hex(8)}"
    address, words = tagged_address(tag), "The doctor command sent this to try a reply address."
    try:
        with closing(Sender()) as sender:
            sender.send(Mail(address, tag, words, words, {"Message-ID": message_id(tag)}))
    except ServerUnavailable as error:
        raise Failure("No reply address can be tried until EMAIL_URL works.") from error
    except PutOff as error:
        raise Failure(f"A mail to {address} was refused: {first_line(error)}. {_TAGS}") from error
    for _ in range(_TRIES):
        with open_mailbox() as mailbox:
            if arrived := mailbox.search("TO", tag):
                mailbox.delete(arrived[0])
                return
        time.sleep(_SECONDS_BETWEEN_TRIES)
    raise Failure(f"A mail to {address} didn't arrive within a minute. {_TAGS}")


def _mailbox_advice(error: MailboxUnavailable) -> str:
    if isinstance(error, LoginRefused):
        return (
            "Check the user and password in IMAP_URL, and percent-encode @ / : # % in them. "
            "Gmail wants an app password. Microsoft 365 and Outlook.com take no password at all."
        )
    if isinstance(error.__cause__, ssl.SSLCertVerificationError):
        return (
            "Use the host name on the server's certificate in IMAP_URL. "
            "For a private authority, set SSL_CERT_FILE."
        )
    return (
        "Check the host, port and folder in IMAP_URL, and its start: imaps:// for TLS from the "
        "start (port 993), imap+tls:// for STARTTLS (port 143)."
    )
