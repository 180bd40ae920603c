"""Sorts a reply's lines into those to post, those to hold back for their writer, and our own.

The answered mail holds the player's hand and links that act for them, and a signature their phone
number. So in doubt a line is held back. Only a copy of our own words is dropped.
"""

import re
from email.message import Message
from enum import Enum, auto
from typing import NamedTuple

from accounts.mail.inbox.answered import Answered, tells_a_hand
from accounts.mail.inbox.contact_details import start_of_closing
from accounts.mail.inbox.html_text import html_as_text
from accounts.mail.inbox.incoming import Incoming, text_of

_LONGEST_TEXT = 50_000
_FULL_LINE = 60  # A line this long may have been wrapped onto the next.
_ATTRIBUTION_WITHIN = 12  # lines above the quote
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\ufeff\ufffc]")
_DATE = re.compile(r"\b20\d\d\b|\d[./]\d\d?[./]\d\d|20\d\d年")
_TIME = re.compile(r"\d:\d\d")
_FIELD = re.compile(r"\*?[^\W\d][\w -]{0,20}\*?[:\uff1a]")
_QUOTE_MARKS = re.compile(r"(?!>[:;=_.])[>|][>| ]*")  # but no angry face
_RULE = re.compile(
    r"(?i)--|__+|-{10,}|-{2,} ?\w[^-]{3,40}-{2,}|(begin forwarded message"
    r"|anfang der weitergeleiteten nachricht|inicio del mensaje reenviado"
    r"|début du message (réexpédié|transféré)) ?:?"
)
_PROGRAMS_OWN_LINE = re.compile(
    r"(?i)(sent (from (my|outlook|mail for|yahoo|gmail|proton)|with proton|via the samsung)"
    r"|(get|obtener|obtenir|télécharger) outlook (for|para|pour)|von meinem .{1,30} gesendet"
    r"|gesendet (von (mein|outlook|mail für|yahoo)|mit (proton|der (gmx|web\.de)))"
    r"|envoyé (de mon|(depuis|à partir de|avec) (mon|outlook|yahoo|proton))"
    r"|enviado (desde (mi|outlook|yahoo)|con proton|do meu)"
    r"|inviato da (i|out)|verstuurd vanaf mijn|skickat från min)"
    r"[\w +-]{0,30}\.?( ?<\S+>)?"
)
_WROTE_IN_TWO_WORDS = re.compile(r"(a écrit|hat geschrieben|ha escrito) ?:$")
_PICTURE = re.compile(r"\[(image|cid):[^\]]{0,200}\]")
_REST_OF_A_LINK = re.compile(r"(?=.*[\d/:_%])[\w/:%=&?.>-]{6,}|\S*/")
_SHORT_REST = re.compile(r"[%/:=&?.-]*\w[\w%/:=&?.-]*")  # which may as well be a typed word


class Words(NamedTuple):
    text: str
    held: str


class _LineKind(Enum):
    POSTED = auto()
    HELD = auto()
    QUOTED = auto()  # held if the player has typed it into the quote
    DROPPED = auto()


def own_words(mail: Incoming, answered: Answered) -> Words:
    text = "\n".join(
        html_as_text(text_of(part)) if part.get_content_subtype() == "html" else _unwrapped(part)
        for part in mail.texts()
    )
    text = _PICTURE.sub("", _INVISIBLE.sub("", text[:_LONGEST_TEXT]))
    lines = _with_whole_links([" ".join(line.split()) for line in text.splitlines()], answered)
    kinds = _line_kinds(lines, answered)
    typed = [number for number, kind in enumerate(kinds) if kind is _LineKind.POSTED]
    for number in typed[start_of_closing([_unlinked(lines[each], answered) for each in typed]) :]:
        kinds[number] = _LineKind.HELD
    sorted_lines = [_sorted(*each, answered) for each in zip(lines, kinds, strict=True)]
    return Words(*(_joined([each[side] for each in sorted_lines]) for side in (0, 1)))


def _sorted(line: str, kind: _LineKind, answered: Answered) -> tuple[str | None, str | None]:
    """Returns the part of the line that is posted, and the part that is held."""
    words = [
        word
        for word in line.split()
        if not answered.is_our_address(word)
        and not (answered.is_our_link(word) and answered.has_all_of(word))
    ]
    if kind is _LineKind.POSTED:
        return _unlinked(line, answered), " ".join(filter(answered.is_our_link, words)) or None
    if kind is _LineKind.HELD:
        return None, " ".join(words)
    if kind is _LineKind.DROPPED or not answered.word_marks:
        return None, None
    if _is_attribution(line, answered) and _kind_of_heading([line], answered) is _LineKind.DROPPED:
        return None, None
    text = _unlinked(_unmarked(line), answered)
    return None, None if answered.is_copied_in(text) else text


def _joined(lines: list[str | None]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line for line in lines if line is not None)).strip()


def _unwrapped(part: Message) -> str:
    """Joins the lines of flowed text (RFC 3676), where one that ends in a space goes on."""
    text = text_of(part)[:_LONGEST_TEXT].replace("\r\n", "\n")
    if str(part.get_param("format")).lower() != "flowed":
        return text
    joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
    return re.sub(r"(?m)(?<!^--) \n(?![>\n]|-- $)", joint, text)


def _line_kinds(lines: list[str], answered: Answered) -> list[_LineKind]:
    kinds: list[_LineKind] = []
    quote, headers = _start_of_our_mail(lines, answered), _header_lines(lines, answered)
    alike = [line for line in lines[:quote] if answered.begins_alike(line)]
    # One such line above the quote is chance. More may be a copy, and a hand is never risked.
    by_chance = alike[0] if quote and len(alike) == 1 and not tells_a_hand(alike[0]) else None
    is_a_copy = quote is None and len(alike) > 2
    onward = _LineKind.POSTED  # of each line that nothing marks
    for number, line in enumerate(lines):
        before = lines[number - 1] if number else ""
        kind = onward
        if number in headers:
            kind, onward = headers[number], onward if _is_quote(line) else _LineKind.QUOTED
        elif onward is _LineKind.QUOTED:
            pass
        elif _is_quote(line):
            _mark_attribution(lines, kinds, answered)
            kind = _LineKind.QUOTED
        elif line and _is_quote(before) and len(before) >= _FULL_LINE:
            kind = _kind_under_a_full_line(before, line, answered) or onward
        elif line != by_chance and answered.begins_alike(line):
            is_quoted = _mark_attribution(lines, kinds, answered) or _is_quote(before) or is_a_copy
            kind = onward = _LineKind.QUOTED if is_quoted else _LineKind.HELD
        elif _RULE.fullmatch(line):
            says_nothing = not line.strip("-_") or headers.keys() & {number + 1, number + 2}
            kind, onward = _LineKind.DROPPED if says_nothing else _LineKind.HELD, _LineKind.HELD
        elif _PROGRAMS_OWN_LINE.fullmatch(line):
            kind = _LineKind.HELD
        if number in headers and number - 1 not in headers:
            _mark_attribution(lines, kinds, answered)
        kinds.append(kind)
    return kinds


def _kind_under_a_full_line(quoted: str, line: str, answered: Answered) -> _LineKind | None:
    """Judges a line that may have spilled from a quote, which some programs leave unmarked."""
    if re.search(r"\w", line) and answered.has_all_of(f"{quoted.split()[-1]} {line}"):
        return _LineKind.DROPPED
    may_be_ours = answered.has_most_of(line) or answered.begins_alike(line)
    return _LineKind.HELD if may_be_ours or not answered.word_marks else None


def _start_of_our_mail(lines: list[str], answered: Answered) -> int | None:
    """Returns the line at which the answered mail begins, if the player's program shows that."""
    for number, line in enumerate(lines):
        if _opens_headers(lines[number : number + 3], answered):
            return number
        if answered.begins_alike(line):
            if attribution := _attribution_above(lines, number, answered):
                return attribution.start
            if _is_quote(line):
                return number
    return None


def _is_quote(line: str) -> bool:
    return bool(_QUOTE_MARKS.match(line))


def _unmarked(line: str) -> str:
    return line[marks.end() :] if (marks := _QUOTE_MARKS.match(line)) else line


def _opens_headers(lines: list[str], answered: Answered) -> bool:
    """Says whether these lines start Outlook's "From: … Sent: …" above an unmarked quote."""
    first, *others = map(_unmarked, lines)
    field = _FIELD.match(first)
    value = first[field.end() :].strip(' *"') if field else ""
    is_from_us = answered.address.lower() in value.lower() or (value and value == answered.name)
    return bool(is_from_us and any(map(_FIELD.match, others)))


def _header_lines(lines: list[str], answered: Answered) -> dict[int, _LineKind]:
    found: dict[int, _LineKind] = {}
    for start, first in enumerate(lines):
        if start in found or not _opens_headers(lines[start : start + 3], answered):
            continue
        end = start + 1
        while end < len(lines) and _is_field_under(first, lines[end]):
            end += 1
        found |= dict.fromkeys(range(start, end), _kind_of_heading(lines[start:end], answered))
    return found


def _is_field_under(first: str, line: str) -> bool:
    return _is_quote(line) == _is_quote(first) and bool(_FIELD.match(_unmarked(line)))


def _is_attribution(text: str, answered: Answered) -> bool:
    """Says whether the text is like "On 1 May 2030, Domination wrote:"."""
    if _DATE.search(text):
        return answered.is_named_in(text) or ("@" in text and text.endswith(":"))
    most_words = len(answered.name.split()) + 1
    words = _WROTE_IN_TWO_WORDS.sub("wrote:", _unmarked(text)).split()
    is_short = answered.address in text or len(words) <= max(most_words, 2)
    return is_short and answered.is_named_in(text)


def _kind_of_heading(lines: list[str], answered: Answered) -> _LineKind:
    """Drops a heading with an address, day or time, and holds one that a player may have typed."""
    text = " ".join(lines)
    has_a_day = len(lines) == 1 and len(re.findall(r"\d+", text)) > 1
    is_dated = _DATE.search(text) and (has_a_day or _TIME.search(text))
    return (
        _LineKind.DROPPED
        if is_dated or answered.address.lower() in text.lower()
        else _LineKind.HELD
    )


def _attribution_above(lines: list[str], number: int, answered: Answered) -> range | None:
    """Finds the attribution above a line, even with a banner or a heading between them."""
    for end in range(number - 1, max(number - _ATTRIBUTION_WITHIN, -1), -1):
        if _is_quote(lines[end]):
            break
        if not (lines[end].endswith((":", "\uff1a")) or f"<{answered.address}>" in lines[end]):
            continue
        for start in range(end, max(end - 3, -1), -1):
            text = " ".join(lines[start : end + 1])
            if not lines[start]:
                break
            if _DATE.search(text) and _is_attribution(text, answered):
                return range(start, end + 1)
        if _is_attribution(lines[end], answered):
            return range(end, end + 1)
    return None


def _mark_attribution(lines: list[str], kinds: list[_LineKind], answered: Answered) -> bool:
    """Marks the attribution of the quote that begins at the first line not yet sorted."""
    if found := _attribution_above(lines, len(kinds), answered):
        below = len(kinds) - found.stop
        kind = _kind_of_heading(lines[found.start : found.stop], answered)
        kinds[found.start :] = [kind] * len(found) + [_LineKind.QUOTED] * below
    return bool(found)


def _with_whole_links(lines: list[str], answered: Answered) -> list[str]:
    """Puts a link of ours together again where a program has broken it."""
    whole: list[str] = []
    for line in lines:
        link, rest = whole[-1].rpartition(" ")[2] if whole else "", _unmarked(line)
        is_open = len(link) < 2000 and answered.is_our_link(link)
        goes_on = is_open and (
            _REST_OF_A_LINK.fullmatch(rest)
            or (_SHORT_REST.fullmatch(rest) and answered.has_all_of(link + rest))
        )
        if goes_on or answered.breaks_our_link(link, rest):
            whole[-1] += rest
        else:
            whole.append(line)
    return whole


def _unlinked(line: str, answered: Answered) -> str:
    ours = (answered.is_our_link, answered.is_our_address)
    return " ".join(word for word in line.split() if not any(test(word) for test in ours))
