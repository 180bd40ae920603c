"""The parts of EMAIL_URL and EMAIL_FROM that would otherwise fail only with the first mail.

Each function raises ValueError, with words that follow the setting's name.
"""

import re
from email.errors import HeaderParseError
from email.headerregistry import Address
from ipaddress import ip_address
from urllib.parse import unquote

_NAME_AND_ADDRESS = re.compile(r'(?P<name>".*"\s*|[^<>]*)<(?P<address>[^<>]*)>')
_ADDRESS_AND_NAME = re.compile(r"(?P<address>[^\s()]*)\s*(\((?P<name>.*)\))?")
_NO_SENDER = "must look like Domination <games@example.org>"


def sender(value: str) -> str:
    """The name may hold anything: a colon or a comma gets the quotes that a header needs."""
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
        return str(Address(name, addr_spec=f"{mailbox}@{host(domain)}"))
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
    """Only there may a password go without TLS."""
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
