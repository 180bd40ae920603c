"""Reads a report that a mail could not be delivered, in RFC 3464's form or in plain text."""

import re
from collections.abc import Iterator
from email.message import Message

from accounts.mail.inbox.incoming import Incoming, header_of, parts_of, text_of

TOKEN_HEADER = "X-Domination-Token"
_TOKEN = re.compile(rf"{TOKEN_HEADER}:\s{{0,9}}([\w-]{{1,60}})", re.IGNORECASE)
_COPY_BEGINS = re.compile(
    rf"(?im)^[\W_]{{0,9}}(return-path|received|dkim-signature|mime-version|subject|{TOKEN_HEADER}):"
)
_RECEIPTS = {"message/disposition-notification", "message/feedback-report"}
_LONGEST_NOTICE = 4000
# A plain notice has no field that tells a delay from a failure.
_DELAY_SUBJECT = re.compile(r"(?i)\bdelay|\bwarning\b")
_DELAY = re.compile(
    r"(?i)not yet been delivered|warning (message )?only|will (keep trying|retry|be retried)"
    r"|do not need to resend"
)
_STATUS = re.compile(r"(?<![\w.])([45]\d\d[ :-]|[45]\.\d{1,3}\.\d{1,3}(?!\.?\d))")
_AFTER_THE_ADDRESS = re.compile(r"(?m)^[^\s@]+@\S+(?:(?<=:) |\n)(.+)")


def returned_token(mail: Incoming) -> str:
    """Returns the token from the copy of our mail, or of its headers, that a bounce encloses."""
    for part in list(mail.message.walk())[1:] or [mail.message]:
        if part is not mail.message and (token := header_of(part, TOKEN_HEADER)):
            return token
        if part.get_content_maintype() == "text" and (found := _TOKEN.search(text_of(part))):
            return found[1]
    return ""


def failure_in(mail: Incoming) -> str | None:
    """Returns a bounce's reason, or None for a delay, a receipt or an automatic answer."""
    parts = {part.get_content_type(): part for part in reversed(mail.parts())}  # the first of each
    if parts.keys() & _RECEIPTS:
        return None
    report = parts.get("message/delivery-status")
    if report and (blocks := [each for each in parts_of(report) if "Action" in each]):
        return next(_reported_failures(blocks), None)
    plain = text_of(parts["text/plain"]) if "text/plain" in parts else ""
    notice = _COPY_BEGINS.split(plain[:_LONGEST_NOTICE])[0]
    is_delay = _DELAY_SUBJECT.search(mail.subject) or _DELAY.search(" ".join(notice.split()))
    if is_delay or mail.has_robot_subject:
        return None
    return _diagnostic_line(notice) or "No reason was given"


def _reported_failures(blocks: list[Message]) -> Iterator[str]:
    for block in blocks:
        if header_of(block, "Action").lower().startswith(("fail", "error", "expire")):
            said = header_of(block, "Diagnostic-Code").split(";", 1)[-1].strip()
            yield f"{said[:170]} ({header_of(block, 'Status')})".strip()


def _diagnostic_line(notice: str) -> str:
    """Returns the line with a status, or else what follows the address."""
    lines = [" ".join(line.split()) for line in notice.splitlines()]
    after = _AFTER_THE_ADDRESS.search("\n".join(lines))
    return next(filter(_STATUS.search, lines), after[1] if after else "")
