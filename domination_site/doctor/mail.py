"""Checks the site's mail, with the code that really sends and reads it."""

import secrets
import smtplib
import ssl
import time
from contextlib import closing

from django.conf import settings

from accounts.links import site_link
from accounts.mail.compose import Mail, compose, message_id
from accounts.mail.inbox.mailbox import LoginRefused, MailboxUnavailable, open_mailbox
from accounts.mail.inbox.sent import tagged_address
from accounts.mail.sender import PutOff, Sender, ServerUnavailable, Unconfirmed
from accounts.mail.unsubscribe import Subscription
from accounts.models import MailTopic, User
from domination_site.doctor import Failure, Note, first_line
from domination_site.environment import require_way_for_mail

_TRIES, _SECONDS_BETWEEN_TRIES = 20, 3
_TAGS = (
    "IMAP_URL must be the mailbox of EMAIL_FROM. If that takes no address with a +tag, "
    "end IMAP_URL with ?replies=off."
)


def check_mail(address: str | None) -> str:
    require_way_for_mail()
    try:
        with closing(Sender()) as sender:
            if address:
                sender.send(_trial_mail(address))
            else:
                sender.check_connection()
    except (ServerUnavailable, PutOff) as error:
        raise Failure(f"{first_line(error)}. {_advice(error)}") from error
    if folder := getattr(settings, "EMAIL_FILE_PATH", None):
        raise Note(f"EMAIL_URL names no mail server, so no mail is sent: it is kept in {folder}.")
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    is_encrypted = settings.EMAIL_USE_TLS or settings.EMAIL_USE_SSL
    server += ", over TLS," if is_encrypted else ", without TLS,"
    if not address:
        return f"{server} accepts {settings.DEFAULT_FROM_EMAIL}. Try a mail with --mail ADDRESS."
    return f"{server} took a mail for {address}. See that it arrives, and not as spam."


def _trial_mail(address: str) -> Mail:
    """Builds a mail with every header of a turn's, since providers may refuse or break those."""
    nobody, thread = User(pk=0, email=address), message_id("doctor")
    headers = {
        "Message-ID": message_id(f"doctor.{secrets.token_hex(8)}"),
        "In-Reply-To": thread,
        "References": thread,
        **Subscription(nobody, MailTopic.TURN).headers,
    }
    context = {
        "says": "Your site's mail arrives. In this mail's source, Authentication-Results should "
        "say spf=pass, dkim=pass and dmarc=pass.",
        "button": "Open the site",
        "link": site_link("front_page"),
        "footnote": "If the link goes by way of your mail provider, turn its click tracking off.",
    }
    return compose(address, f"[Test] Mail from {settings.SITE_NAME}", "account", context, headers)


def _advice(error: Exception) -> str:
    match error.__cause__:
        case smtplib.SMTPAuthenticationError():
            return "Check the user and password in EMAIL_URL, and percent-encode @ / : # % in them."
        case smtplib.SMTPSenderRefused():
            return (
                "Set EMAIL_FROM to an address that this account may send from, "
                "and give EMAIL_URL the login and TLS that the server asks for."
            )
        case ssl.SSLCertVerificationError():
            return (
                "Use the host name on the server's certificate in EMAIL_URL. "
                "For a private authority, set SSL_CERT_FILE."
            )
    if isinstance(error, PutOff | Unconfirmed):
        return (
            "If another address after --mail fails too, check the login in EMAIL_URL, "
            "and that the account may send from EMAIL_FROM today."
        )
    return (
        "Check the host and port in EMAIL_URL, and its start: smtp+tls:// for STARTTLS "
        "(port 587), smtp+ssl:// for TLS from the start (port 465)."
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
