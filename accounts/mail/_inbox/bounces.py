"""Reading a report that a mail could not be delivered (RFC 3464, or plain text as Exim writes)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from accounts.mail._inbox.incoming import Incoming, header_of, parts_of, text_of
from accounts.mail._replies import says_address_is_dead

TOKEN_HEADER = "X-Domination-Token"
_TOKEN = re.compile(rf"{TOKEN_HEADER}:\s{{0,9}}([\w-]{{1,60}})", re.IGNORECASE)
_COPY_BEGINS = re.compile(r"(?im)^(return-path|received|dkim-signature|mime-version|subject):")
_CODE = re.compile(r"(?<![\w.])([45]\d\d)[ -]")
_LONGEST_REPORT = 4000


class Refused(NamedTuple):
    reason: str
    says_dead: bool


def returned_token(mail: Incoming) -> str:
    """From the copy of our mail, or of its headers, that a bounce encloses."""
    for part in list(mail.message.walk())[1:] or [mail.message]:
        if part is not mail.message and (token := header_of(part, TOKEN_HEADER)):
            return token
        if part.get_content_maintype() == "text" and (found := _TOKEN.search(text_of(part))):
            return found[1]
    return ""


def refusal_of(mail: Incoming, address: str) -> Refused | None:
    """None for a delay, a receipt, or the failure of some address that this one forwards to."""
    for recipients, code, reason in _failures(mail):
        if address.lower() in re.split(r"[\s<>;:,\"]+", recipients.lower()):
            return Refused(reason, says_address_is_dead(code, reason))
    return None


def _failures(mail: Incoming) -> Iterator[tuple[str, int, str]]:
    if report := mail.body("message/delivery-status"):
        for block in parts_of(report):
            if header_of(block, "Action").lower().startswith(("fail", "error")):
                who = [header_of(block, f"{which}-Recipient") for which in ("Original", "Final")]
                status = header_of(block, "Status")
                said = header_of(block, "Diagnostic-Code").split(";", 1)[-1].strip()
                # The far server's own status is the more exact, so it comes first.
                yield " ".join(who), 550 if status.startswith("5") else 450, f"{said} ({status})"
    elif plain := mail.body("text/plain"):
        text = " ".join(_COPY_BEGINS.split(text_of(plain)[:_LONGEST_REPORT])[0].split())
        if (code := _CODE.search(text)) and code[1].startswith("5"):
            yield text, int(code[1]), text[code.start() :].partition(" ---")[0]
