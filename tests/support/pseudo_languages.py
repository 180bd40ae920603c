"""Two made-up languages with no Latin letter, so that a word which wasn't translated shows."""

import re
from functools import cache
from html.parser import HTMLParser
from math import ceil
from string import ascii_lowercase

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from languages.update import extraction
from tests.support.languages import languages_in

LONGER, RIGHT_TO_LEFT = "el", "he"
# In every right-to-left message. Unescaped, it makes an element, or an attribute of that name.
MARKUP = '"<u>'
_GREEK = "αβςδετγηιϊκίωπορφζξτυνψχύζ"  # each about as wide as its Latin letter
_HEBREW = "אבגדהוזחטיכלמנסעפצקרשתםןףץ"
_LIMIT = re.compile(r"At most (\d+) characters")  # in a note to translators
_KEPT_OR_WORD = re.compile(r"\{\w+\}|</?\w+>|%\(\w+\)[sd]|([A-Za-z]+)")


def _respelled(text, alphabet, scale):
    def respell(found):
        if not (word := found[1]):
            return found[0]
        letters = (word + word.lower())[: ceil(len(word) * scale)]
        new = [alphabet[ascii_lowercase.index(letter.lower())] for letter in letters]
        return "".join(b.upper() if a.isupper() else b for a, b in zip(letters, new, strict=True))

    return _KEPT_OR_WORD.sub(respell, text)


_TRANSLATORS = {
    LONGER: lambda text: _respelled(text, _GREEK, 1.4),
    RIGHT_TO_LEFT: lambda text: _respelled(text, _HEBREW, 0.5) + MARKUP,
}


@cache
def _messages():
    found = (each for each in extraction.scan() if isinstance(each, extraction.Found))
    return [each for each in found if each.context != "date pattern"]


def _write(folder, code):
    catalogue, translate = Catalog(code, fuzzy=False), _TRANSLATORS[code]
    for _, text, plural, context, note in _messages():
        if plural:
            forms = (translate(text), *[translate(plural)] * (catalogue.num_plurals - 1))
            catalogue.delete(text, context or None)
            catalogue.add((text, plural), forms, context=context or None)
        else:
            limit = _LIMIT.search(note)
            catalogue.add(text, translate(text)[: limit and int(limit[1])], context=context or None)
    (folder / code / "LC_MESSAGES").mkdir(parents=True)
    with (folder / code / "LC_MESSAGES/django.mo").open("wb") as file:
        write_mo(file, catalogue)


@pytest.fixture
def pseudo_languages(tmp_path):
    for code in _TRANSLATORS:
        _write(tmp_path, code)
    with languages_in(tmp_path):
        yield


def latin_words(text):
    """Those outside addresses and sizes of paper."""
    text = re.sub(r"\S*(://|@)\S+|\bA[34]\b", "", text.replace(MARKUP, " "))
    return set(re.findall(r"[A-Za-z]+", text))


class Reading(HTMLParser):
    """A page's Latin words, the tags that `MARKUP` has made in it, and its links."""

    _SPOKEN = ("alt", "aria-label", "aria-valuetext", "label", "placeholder", "title")
    _PREVIEW = ("og:description", "og:image:alt", "og:title")
    _CODE = ("code", "kbd", "pre", "script", "style")

    def __init__(self, html):
        super().__init__()
        self.words, self.injected, self.links, self._skipping = set(), [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        named = {name: value or "" for name, value in attributes}
        if tag == "u" or "<u" in named:
            self.injected.append(self.get_starttag_text())
        if tag == "a":
            self.links.append(named.get("href", ""))
        if named.get("name") == "description" or named.get("property") in self._PREVIEW:
            self.words |= latin_words(named.get("content", ""))
        self.words |= latin_words(" ".join(named.get(name, "") for name in self._SPOKEN))
        is_a_name = (
            (tag == "button" and "lang" in named)  # a language's own
            or (tag == "select" and named.get("name", "").endswith("zone"))
            or named.get("class") == "avatar"
        )
        if not self._skipping and (tag in self._CODE or is_a_name):
            self._skipping = tag

    def handle_endtag(self, tag):
        if tag == self._skipping:
            self._skipping = ""

    def handle_data(self, text):
        if not self._skipping:
            self.words |= latin_words(text)

    def faults(self, names):
        if untranslated := self.words - names:
            yield f"untranslated: {' '.join(sorted(untranslated))}"
        yield from (f"injected: {tag}" for tag in self.injected)
