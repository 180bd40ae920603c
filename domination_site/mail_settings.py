"""Checks the parts of EMAIL_URL, EMAIL_FROM and IMAP_URL that would otherwise fail later.

Each function raises ValueError, with words that follow the setting's name.
"""

import re
from dataclasses import dataclass, field
from email.errors import HeaderParseError
from email.headerregistry import Address
from email.utils import parseaddr
from ipaddress import ip_address
from urllib.parse import SplitResult, unquote

_NAME_AND_ADDRESS = re.compile(r'(?P<name>".*"\s*|[^<>]*)<(?P<address>[^<>]*)>')
_ADDRESS_AND_NAME = re.compile(r"(?P<address>[^\s()]*)\s*(\((?P<name>.*)\))?")
USUAL_PORTS = {"imap": 143, "imap+tls": 143, "imap+ssl": 993, "imaps": 993}
_LONGEST_MAILBOX = 24  # An address has 64 letters before its @, and a reply's tag needs the rest.
_NO_SENDER = "must look like Domination <games@example.org>"


def sender(value: str, usual_name: str = "") -> str:
    """Returns EMAIL_FROM as a header, quoting a name that has a colon or a comma."""
    parts = _NAME_AND_ADDRESS.fullmatch(value) or _ADDRESS_AND_NAME.fullmatch(value)
    if not (parts and value.isprintable()):
        raise ValueError(_NO_SENDER)
    name = (parts["name"] or "").strip()
    if quoted := re.fullmatch(r'"((?:[^"\\]|\\.)*)"', name):
        name = re.sub(r"\\(.)", r"\1", quoted[1])
    mailbox, _, domain = parts["address"].strip().rpartition("@")
    if not mailbox.isascii():
        raise ValueError("must have only ASCII letters before its @")
    try:
        return str(Address(name or usual_name, addr_spec=f"{mailbox}@{host(domain)}"))
    except (ValueError, IndexError, HeaderParseError):
        raise ValueError(_NO_SENDER) from None


def host(name: str) -> str:
    try:
        return name.encode("idna").decode()
    except UnicodeError:
        raise ValueError("has a host name with an empty or overlong part") from None


def credential(encoded: str | None) -> str:
    try:
        return unquote(encoded or "", errors="strict").encode().decode()
    except UnicodeError:
        raise ValueError("has a user or password that is not UTF-8: write a % as %25") from None


def is_loopback(name: str) -> bool:
    """Says whether the host is this machine, the only one that gets a password without TLS."""
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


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
    leaves_this_host = not is_loopback(url.hostname or "")
    return Inbox(
        host=host(url.hostname or ""),
        port=port,
        user=credential(url.username),
        password=credential(url.password),
        folder=folder,
        starttls=not implicit_tls and (url.scheme == "imap+tls" or leaves_this_host),
        implicit_tls=implicit_tls,
        takes_replies=not url.query,
    )
