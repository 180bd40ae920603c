"""Recognises the words of our own mail by their checksums, when a reply quotes them."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from html import unescape
from itertools import pairwise
from zlib import crc32

from accounts.mail.compose import Mail
from accounts.mail.inbox.html_text import html_as_text
from languages.current import Language, available, using
from languages.messages import t

_WORD = re.compile(r"[^\W_]+")
_PICTURE_TEXT = re.compile(r'\balt="([^"]*)"')
_ONLY_RULES = re.compile(r"[\s_=*|·•+.,#<>\[\]\u2013\u2014\u034f\u200c-]*")


@dataclass(frozen=True)
class Answered:
    """What is known of the mail that was answered."""

    name: str
    address: str
    host: str  # of its links
    line_marks: Collection[int] = ()
    word_marks: Collection[int] = ()

    def begins_alike(self, line: str) -> bool:
        return tells_a_hand(line) or _line_mark(line) in self.line_marks

    def has_all_of(self, text: str) -> bool:
        return self._share_of(text) == 1

    def has_most_of(self, text: str) -> bool:
        """Says whether most of the text is from our mail, however it was wrapped or laid out."""
        return self._share_of(text) > 2 / 3

    def is_copied_in(self, text: str) -> bool:
        """Says whether the text is from our mail, with no word added."""
        return self.has_most_of(text) and all(map(self.has_all_of, _WORD.findall(text)))

    def is_named_in(self, text: str) -> bool:
        return self.address.lower() in text.lower() or bool(self.name and self.name in text)

    def is_our_link(self, word: str) -> bool:
        """Says whether the word is a link of ours, even one wrapped by a mail filter."""
        return bool(re.search(rf"(?i){re.escape(self.host)}[/:%_]", word))

    def breaks_our_link(self, before: str, after: str) -> bool:
        """Says whether a line break between the two cuts a link of ours before its path."""
        start = re.match(rf"(?i)<?https?://{re.escape(self.host)}[/:]", before + after)
        return bool(start and 0 < len(before) < start.end())

    def is_our_address(self, word: str) -> bool:
        mailbox, _, domain = map(re.escape, self.address.rpartition("@"))
        return bool(re.search(rf"(?i){mailbox}(\+|@{domain})", word))

    def _share_of(self, text: str) -> float:
        if not (words := _WORD.findall(text.lower())):
            return bool(_ONLY_RULES.fullmatch(text))
        pieces = _pairs(words) or words
        return sum(crc32(piece.encode()) in self.word_marks for piece in pieces) / len(pieces)


def tells_a_hand(line: str) -> bool:
    """Looks in every language, since a player may have changed theirs since the mail."""
    return any(_hand_heading(language).match(line) for language in available().values())


@lru_cache(maxsize=256)
def _hand_heading(language: Language) -> re.Pattern[str]:
    with using(language.code):
        heading = " ".join(t("Your hand").split())
    return re.compile(rf"\W*{re.escape(heading)}(\W*$| ?[:\uff1a])")


def line_marks(mail: Mail) -> list[int]:
    lines = f"{mail.text}\n{html_as_text(mail.html)}".splitlines()
    return sorted({mark for line in lines if (mark := _line_mark(line))})


def word_marks(mail: Mail) -> list[int]:
    """Returns checksums of each word, and of each two that follow one another."""
    pictures = map(unescape, _PICTURE_TEXT.findall(mail.html))
    text = " ".join([mail.subject, mail.text, html_as_text(mail.html), *pictures])
    words = _WORD.findall(text.lower())
    return sorted({crc32(piece.encode()) for piece in (*words, *_pairs(words))})


def _pairs(words: list[str]) -> list[str]:
    return [" ".join(pair) for pair in pairwise(words)]


def _line_mark(line: str) -> int | None:
    """Returns a checksum of the first words, which stay together however the line is wrapped."""
    words = _WORD.findall(line.lower())[:5]
    return crc32(" ".join(words).encode()) if len(words) >= 3 else None
