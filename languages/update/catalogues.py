"""Writes and checks the catalogues, with Babel, so that nobody needs gettext's programs."""

import gettext
import io
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.dates import format_datetime
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from languages.update.extraction import Fault, Found

_PLACE = re.compile(r"\{\w+(?=(?::inflected)?\})|</?\w+>|%\(\w+\)[sd]|%d")
_NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)  # a file changes only when its messages do
_HEADER = "# Model-made, and not reviewed by native speakers. See docs/developers/languages.md."


def template_of(found: Iterable[Found]) -> Catalog:
    template = Catalog()
    for each in found:
        template.add(
            (each.text, each.plural) if each.plural else each.text,
            locations=[(each.file, 0)],
            auto_comments=[each.note] if each.note else [],
            context=each.context or None,
        )
    return template


def read(file: Path) -> Catalog:
    with file.open("rb") as source:
        return read_po(source, locale=file.parents[1].name, abort_invalid=True)


def updated(catalogue: Catalog, template: Catalog) -> Catalog:
    """Keeps each translation whose English is unchanged, and drops the rest."""
    fresh = Catalog(
        catalogue.locale,
        header_comment=catalogue.header_comment if len(catalogue) else _HEADER,
        project="Domination",
        version="1",
        msgid_bugs_address="-",
        last_translator="-",
        language_team="-",
        creation_date=_NO_DATE,
        revision_date=_NO_DATE,
        fuzzy=False,
    )
    fresh.mime_headers = [("Plural-Forms", catalogue.plural_forms)]
    for wanted in list(template)[1:]:
        known = catalogue.get(wanted.id, wanted.context)
        is_kept = known is not None and known.id == wanted.id
        empty = ("",) * fresh.num_plurals if wanted.pluralizable else ""
        message = fresh.add(
            wanted.id,
            known.string if known and is_kept else empty,
            wanted.locations,
            auto_comments=wanted.auto_comments,
            user_comments=known.user_comments if known else (),
            context=wanted.context,
        )
        message.flags = {"fuzzy"} if known and is_kept and known.fuzzy else set()
    return fresh


def write(file: Path, catalogue: Catalog) -> None:
    with file.open("wb") as target:
        write_po(target, catalogue, width=0, include_lineno=False)
    file.with_suffix(".mo").write_bytes(_compiled(read(file)))


def _compiled(catalogue: Catalog) -> bytes:
    target = io.BytesIO()
    write_mo(target, catalogue)
    return target.getvalue()


def faults(file: Path, template: Catalog) -> Iterator[Fault]:
    catalogue, locale = read(file), file.parents[1].name
    for wanted in list(template)[1:]:
        known = catalogue.get(wanted.id, wanted.context)
        if known is None or known.id != wanted.id or not all(_forms(known.string)):
            yield Fault(locale, f"missing: {wanted.id}")
        elif known.fuzzy:
            yield Fault(locale, f"fuzzy: {wanted.id}")
        elif what := _wrong_with(known, catalogue):
            yield Fault(locale, f"{what}: {wanted.id}")
    for known in list(catalogue)[1:]:
        if template.get(known.id, known.context) is None:
            yield Fault(locale, f"stale: {known.id}")
    compiled = file.with_suffix(".mo")
    fresh = _messages_in(_compiled(catalogue))
    if not compiled.exists() or _messages_in(compiled.read_bytes()) != fresh:
        yield Fault(locale, "django.mo is older than django.po")


def _messages_in(compiled: bytes) -> dict[object, str]:
    """Without the header, which names Babel's version."""
    return {**vars(gettext.GNUTranslations(io.BytesIO(compiled)))["_catalog"], "": ""}


def _forms(text: object) -> list[str]:
    return list(text) if isinstance(text, list | tuple) else [str(text or "")]


def _wrong_with(message: Message, catalogue: Catalog) -> str:
    english, forms = _forms(message.id), _forms(message.string)
    if message.context == "date pattern":
        try:
            format_datetime(_NO_DATE, forms[0], locale=catalogue.locale)
        except (KeyError, ValueError):
            return "not a date pattern"
    allowed = set(_PLACE.findall(" ".join(english)))
    for index, form in enumerate(forms):
        found, wanted = _PLACE.findall(form), _PLACE.findall(english[-1 if index else 0])
        optional = {"{count"} if len(forms) > 1 and not index else set()  # "one" needs no figure
        if not set(wanted) - optional <= set(found) <= allowed:
            return "changed placeholder"
        if _nesting(found) != _nesting(wanted):
            return "changed markup"
    return ""


def _nesting(places: list[str]) -> list[str]:
    """The tags that are left when each pair is taken away, as a `<br>` is."""
    left: list[str] = []
    for place in (each for each in places if each.startswith("<")):
        if left and place == f"</{left[-1][1:-1].rstrip('0123456789')}>":
            left.pop()
        else:
            left.append(place)
    return sorted(left)
