"""What every page shows of the papers. Each process keeps it, so that pages make no query."""

from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from django.db import Error
from django.templatetags.static import static
from django.urls import reverse

from domination_site.papers.markdown import line_html
from domination_site.papers.models import Papers

KEPT_SECONDS = 10


@dataclass(frozen=True)
class Summary:
    announcement: str = ""  # as HTML
    contact: str = ""
    has_terms: bool = False
    has_imprint: bool = False
    logo_digest: str = ""

    @property
    def logo_url(self) -> str:
        if self.logo_digest:
            return f"{reverse('logo')}?v={self.logo_digest}"
        return static("site/icon.svg")

    @property
    def app_icon_url(self) -> str:
        if self.logo_digest:
            return f"{reverse('app_icon')}?v={self.logo_digest}"
        return static("site/icon-192.png")


_kept, _read_again_at = Summary(), 0.0


def summary() -> Summary:
    if monotonic() >= _read_again_at:
        with suppress(Error):  # the rules and the help can be read without a database
            remember(Papers.load())
    return _kept


def remember(papers: Papers) -> None:
    global _kept, _read_again_at
    _kept = Summary(
        announcement=line_html(papers.announcement),
        contact=papers.contact,
        has_terms=bool(papers.terms),
        has_imprint=bool(papers.imprint),
        logo_digest=papers.logo_digest,
    )
    _read_again_at = monotonic() + KEPT_SECONDS
