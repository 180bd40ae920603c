"""IMAP_URL. A wrong one raises ValueError, with words that follow the setting's name."""

from dataclasses import dataclass, field
from email.utils import parseaddr
from urllib.parse import SplitResult, unquote

from domination_site import _mail_settings

USUAL_PORTS = {"imap": 143, "imap+tls": 143, "imap+ssl": 993, "imaps": 993}
_LONGEST_MAILBOX = 24  # An address has 64 letters before its @, and a reply's tag needs the rest.


@dataclass(frozen=True)
class Inbox:
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    folder: str
    starttls: bool
    implicit_tls: bool
    takes_replies: bool


def inbox(url: SplitResult, sender: str) -> Inbox:
    if not (url.username and url.password):
        raise ValueError("must have a user and a password, as in imaps://user:password@host")
    if url.query not in ("", "replies=off"):
        raise ValueError("takes no option but ?replies=off")
    folder = unquote(url.path.strip("/")) or "INBOX"
    if not (folder.isascii() and folder.isprintable()) or {'"', "\\"} & set(folder):
        raise ValueError("must name its folder in ASCII, without quotes or backslashes")
    mailbox = parseaddr(sender)[1].rpartition("@")[0]
    if not url.query and (len(mailbox) > _LONGEST_MAILBOX or {"+", '"'} & set(mailbox)):
        raise ValueError(
            f"needs ?replies=off, or an EMAIL_FROM with at most {_LONGEST_MAILBOX} letters "
            "and no + before its @"
        )
    port = url.port or USUAL_PORTS[url.scheme]
    implicit_tls = USUAL_PORTS[url.scheme] == 993 or port == 993
    leaves_this_host = not _mail_settings.is_loopback(url.hostname or "")
    return Inbox(
        host=_mail_settings.host(url.hostname or ""),
        port=port,
        user=_mail_settings.credential(url.username),
        password=_mail_settings.credential(url.password),
        folder=folder,
        starttls=not implicit_tls and (url.scheme == "imap+tls" or leaves_this_host),
        implicit_tls=implicit_tls,
        takes_replies=not url.query,
    )
