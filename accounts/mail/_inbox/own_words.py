"""What a player wrote in a reply, without the mail that they answered or their signature.

The answered mail holds their hand and links that act for them, so in doubt a line is left out.
Quotes are known by their shape in any language, and by the marks of the answered mail's own lines.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from email.message import Message
from typing import NamedTuple
from zlib import crc32

from accounts.mail._inbox.html_text import html_as_text
from accounts.mail._inbox.incoming import Incoming, text_of

_LONGEST_TEXT = 50_000
_FULL_LINE = 60  # A line this long may have been wrapped onto the next.
_ATTRIBUTION_WITHIN = 12  # lines above the quote
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\ufeff\ufffc]")
_WORD = re.compile(r"[^\W_]+")
_DATE = re.compile(r"\b20\d\d\b|\d[./]\d\d?[./]\d\d|20\d\d年")
_FIELD = re.compile(r"\*?[^\W\d][\w -]{0,20}\*?[:\uff1a]")
_THE_END = re.compile(
    r"--$|__+$|-{10,}$|-{2,} ?\w[^-]{3,40}-{2,}$|begin forwarded message"
    r"|(sent (from (my|outlook|mail for|yahoo|gmail|proton)|with proton|via the samsung)"
    r"|get outlook for|von meinem .{1,30} gesendet|gesendet von (mein|outlook)|envoyé de mon"
    r"|enviado (desde mi|do meu)|inviato da (i|out)|verstuurd vanaf mijn|skickat från min)",
    re.IGNORECASE,
)
_FAREWELL = re.compile(r"((best|kind|warm) )?regards,?$|(yours )?sincerely,?$", re.IGNORECASE)
_HAND = re.compile(r"\W*Your hand(\W*$|:)")
_PICTURE = re.compile(r"\[(image|cid):[^\]]{0,200}\]")
_REST_OF_A_LINK = re.compile(r"(?=.*[\d/:_%-])[\w/:%=&?.>-]{6,}$")


@dataclass(frozen=True)
class Answered:
    """What is known of the mail that was answered."""

    name: str
    address: str
    host: str  # of its links
    line_marks: Collection[int] = ()


class Words(NamedTuple):
    text: str
    is_cut: bool  # at a line that reads like ours, but may have been the player's


def line_marks(text: str, html: str) -> list[int]:
    """Enough to know each line of a mail again, and too little to read it from."""
    lines = f"{text}\n{html_as_text(html)}".splitlines()
    return sorted({mark for line in lines if (mark := _mark(line))})


def own_words(mail: Incoming, answered: Answered) -> Words:
    text = "\n".join(
        html_as_text(text_of(part)) if part.get_content_subtype() == "html" else _unwrapped(part)
        for part in mail.texts()
    )
    text = _PICTURE.sub("", _INVISIBLE.sub("", text[:_LONGEST_TEXT]))
    lines, is_cut = _unquoted([" ".join(line.split()) for line in text.splitlines()], answered)
    text = "\n".join(_without_links(lines, answered))
    return Words(re.sub(r"\n{3,}", "\n\n", text).strip(), is_cut)


def _mark(line: str) -> int | None:
    """Of the first words only, which stay together however the line is wrapped."""
    words = _WORD.findall(line.lower())[:5]
    return crc32(" ".join(words).encode()) if len(words) >= 3 else None


def _unwrapped(part: Message) -> str:
    """RFC 3676: in flowed text, a line that ends in a space goes on."""
    text = text_of(part)[:_LONGEST_TEXT].replace("\r\n", "\n")
    if str(part.get_param("format")).lower() != "flowed":
        return text
    joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
    return re.sub(r"(?m)(?<!^--) \n(?![>\n]|-- $)", joint, text)


def _unquoted(lines: list[str], answered: Answered) -> tuple[list[str], bool]:
    kept: list[str] = []
    quote = _start_of_our_mail(lines, answered)
    alike = [line for line in lines[:quote] if _is_ours(line, answered)]
    # One such line above the quote is chance. More may be a copy, and a hand is never risked.
    by_chance = alike[0] if quote and len(alike) == 1 and not _HAND.match(alike[0]) else None
    for number, line in enumerate(lines):
        before = lines[number - 1] if number else ""
        if _is_quote(line):
            if not _is_quote(before):
                _drop_attribution(kept, answered)
        elif _is_quote(before) and len(before) >= _FULL_LINE and line:
            continue
        elif _opens_headers(lines[number : number + 3], answered):
            _drop_attribution(kept, answered)
            break
        elif line != by_chance and _is_ours(line, answered):
            written = len(kept)
            _drop_attribution(kept, answered)
            is_in_a_quote = len(kept) < written or _is_quote(before)
            return kept, not (is_in_a_quote or (quote is None and len(alike) > 2))
        elif _THE_END.match(line) or (_FAREWELL.match(line) and any(kept)):
            break
        else:
            kept.append(line)
    return kept, False


def _start_of_our_mail(lines: list[str], answered: Answered) -> int | None:
    """Where the player's program shows that the answered mail begins, if it does."""
    for number, line in enumerate(lines):
        if _opens_headers(lines[number : number + 3], answered):
            return number
        if _is_ours(line, answered):
            above = lines[max(number - _ATTRIBUTION_WITHIN, 0) : number]
            length = len(above)
            _drop_attribution(above, answered)
            if line.startswith(">") or len(above) < length:
                return number - (length - len(above))
    return None


def _is_quote(line: str) -> bool:
    return line.startswith((">", "|"))


def _is_ours(line: str, answered: Answered) -> bool:
    return bool(_HAND.match(line)) or _mark(line) in answered.line_marks


def _names_the_site(text: str, answered: Answered) -> bool:
    return answered.address.lower() in text.lower() or bool(answered.name and answered.name in text)


def _opens_headers(lines: list[str], answered: Answered) -> bool:
    """Outlook's "From: … Sent: …", above a mail that it doesn't mark as a quote."""
    first, *others = lines
    return bool(
        _FIELD.match(first) and _names_the_site(first, answered) and any(map(_FIELD.match, others))
    )


def _drop_attribution(kept: list[str], answered: Answered) -> None:
    """Takes "On Tuesday, Domination wrote:" off the end, with a banner or heading below it."""
    recent = range(len(kept) - 1, max(len(kept) - _ATTRIBUTION_WITHIN, -1), -1)
    for end in recent:
        if not (kept[end].endswith((":", "\uff1a")) or f"<{answered.address}>" in kept[end]):
            continue
        for start in range(end, max(end - 3, -1), -1):
            text = " ".join(kept[start : end + 1])
            if not kept[start]:
                break
            if _DATE.search(text) and ("@" in text or _names_the_site(text, answered)):
                del kept[start:]
                return
        if _names_the_site(kept[end], answered):
            del kept[end:]
            return


def _without_links(lines: list[str], answered: Answered) -> Iterator[str]:
    """Also a link that a mail filter has wrapped in its own, and the site's addresses."""
    mailbox, _, domain = map(re.escape, answered.address.rpartition("@"))
    ours = re.compile(rf"{re.escape(answered.host)}[/:%_]|{mailbox}(\+|@{domain})", re.IGNORECASE)
    may_go_on = False
    for line in lines:
        if may_go_on and _REST_OF_A_LINK.match(line):
            continue
        words = line.split()
        may_go_on = bool(words and ours.search(words[-1]))
        yield " ".join(word for word in words if not ours.search(word))
