"""Parses an incoming mail, at a bounded cost whoever sent it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import getaddresses
from hashlib import sha256
from itertools import count
from typing import Any

import webencodings

MOST_BYTES = 1_000_000
MOST_PARTS = 40  # which bounds the depth too
_MOST_LINES = 20_000  # Each is compared with the boundary of every part that it is in.
_HEAD_BYTES = 100_000
_LONGEST_HEADER = 2000  # The standard library's time for a header grows with its square.
_RECIPIENT_HEADERS = ("To", "Cc", "Delivered-To", "X-Original-To", "Envelope-To")
_DAEMON = re.compile(r"(?i)(^|<)(mailer[-_]?daemon|post_?master)(@|>|$)|<>")
_ROBOT_HEADERS = ("X-Autoreply", "X-Autorespond", "X-Autoresponder", "List-Id")
_ROBOT_SUBJECT = re.compile(
    r"auto(matic|mated)?[ -]?(reply|response|:)|out of (the )?office|automatische antwort"
    r"|abwesenheit|r[ei]sp(ue|o)sta autom|r.{1,2}ponse autom|automatisch antwoord|automatiskt? svar"
    r"|odpowiedź automatyczna|автоматический ответ|自動応答|自动回复"
)


class _TooManyParts(Exception):
    pass


class _Part(Message):
    def set_raw(self, name: str, value: str) -> None:
        super().set_raw(name, value[:_LONGEST_HEADER])


@dataclass(frozen=True)
class Incoming:
    message: Message
    is_too_big: bool  # and so has only its headers
    digest: str

    def header(self, name: str) -> str:
        return header_of(self.message, name)

    @property
    def subject(self) -> str:
        return str(policy.default.header_factory("subject", self.header("Subject")))

    @property
    def identity(self) -> str:
        """Returns a value that is the same for every copy of one mail."""
        return self.header("Message-ID") or self.digest

    @property
    def sender(self) -> str:
        """Returns the sender's address, or "" unless the mail names exactly one."""
        named = [str(each) for each in self.message.get_all("From", [])[:2]]
        try:
            found = [address for _, address in getaddresses(named) if "@" in address]
        except RecursionError:  # comments within comments
            return ""
        return found[0].lower() if len(found) == 1 else ""

    @property
    def recipients(self) -> str:
        values = (each for name in _RECIPIENT_HEADERS for each in self.message.get_all(name, []))
        return " ".join(map(str, values)).lower()

    @property
    def is_from_a_server(self) -> bool:
        return (
            self.header("Return-Path") == "<>"
            or self.message.get_content_type() == "multipart/report"
            or "X-Failed-Recipients" in self.message
            or bool(_DAEMON.search(self.header("From")) or _DAEMON.match(self.sender))
        )

    @property
    def has_robot_subject(self) -> bool:
        return bool(_ROBOT_SUBJECT.match(self.subject.lower()))

    @property
    def is_from_a_robot(self) -> bool:
        """Says whether a program sent it, by RFC 3834 and by the habits of older programs."""
        return (
            self.is_from_a_server
            or not re.match(r"no\b|$", self.header("Auto-Submitted").lower())
            or self.header("Precedence").lower() in ("auto_reply", "bulk", "junk", "list")
            or self.header("X-Auto-Response-Suppress").lower() == "all"
            or any(name in self.message for name in _ROBOT_HEADERS)
            or self.has_robot_subject
        )

    def parts(self) -> list[Message]:
        """Returns the parts in order, without looking into an enclosed mail."""
        return _leaves(self.message, every_version=True)

    def texts(self) -> list[Message]:
        """Returns the parts that the sender wrote. Apple Mail starts one after each picture."""
        return [part for part in _leaves(self.message, every_version=False) if _is_text(part)]


def _leaves(part: Message, every_version: bool) -> list[Message]:
    if part.get_content_maintype() != "multipart":
        return [part]
    inner = [_leaves(each, every_version) for each in parts_of(part)]
    if part.get_content_subtype() == "alternative" and not every_version:
        # The last is the richest, and only in HTML do Gmail and Outlook mark a signature.
        inner = [leaves for leaves in inner if any(map(_is_text, leaves))][-1:]
    return [leaf for leaves in inner for leaf in leaves]


def _is_text(part: Message) -> bool:
    is_attached = part.get_content_disposition() == "attachment"
    return part.get_content_type() in ("text/plain", "text/html") and not is_attached


def parse(raw: bytes) -> Incoming:
    made, digest = count(), sha256(raw).hexdigest()

    def new_part(**options: Any) -> Message:
        if next(made) > MOST_PARTS:
            raise _TooManyParts
        return _Part(**options)

    if len(raw) <= MOST_BYTES and raw.count(b"\n") + raw.count(b"\r") <= 2 * _MOST_LINES:
        with suppress(_TooManyParts):
            return Incoming(message_from_bytes(raw, new_part), False, digest)
    return Incoming(BytesHeaderParser(_Part).parsebytes(raw[:_HEAD_BYTES]), True, digest)


def header_of(part: Message, name: str) -> str:
    return " ".join(str(part.get(name, "")).split())


def parts_of(part: Message) -> list[Message]:
    inner = part.get_payload() if part.is_multipart() else []
    return [each for each in inner if isinstance(each, Message)]


def text_of(part: Message) -> str:
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes):
        return ""
    encoding = webencodings.lookup(part.get_content_charset("")) or webencodings.UTF8
    return webencodings.decode(data, encoding)[0]
