"""Every kind of page that a link leads to, and the mail, is translated and takes no markup."""

from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from django.test import Client
from django.urls import resolve

from accounts.models import User
from tests.support import main_pages
from tests.support.clubs import browser_of
from tests.support.mail import delivered
from tests.support.pseudo_languages import (
    RIGHT_TO_LEFT,
    Reading,
    latin_words,
    pseudo_languages,  # noqa: F401
)

pytestmark = pytest.mark.usefixtures("db", "pseudo_languages")


def kind_of(address):
    parts = urlsplit(address)
    match, query = resolve(parts.path), parse_qs(parts.query)
    own_words = [match.kwargs.get(name) for name in ("topic", "lesson")]
    return match.route, *own_words, *sorted(query), *query.get("show", ())


def walk(client, addresses):
    """Reads these pages, and one of each other kind that they lead to."""
    seen = set(map(kind_of, addresses))
    for address in addresses:
        response = client.get(address, follow=True)
        if "text/html" not in response["Content-Type"]:
            continue
        assert response.status_code == 200, address
        yield address, (page := Reading(response.text))
        for link in (urljoin(address, each) for each in page.links if each[:1] in "/?"):
            if (kind := kind_of(link)) not in seen:
                seen.add(kind)
                addresses.append(link)


def test_no_page_or_mail_has_an_untranslated_word_or_a_translations_markup():
    ada, addresses = main_pages.main_pages()
    User.objects.update(language=RIGHT_TO_LEFT, mail_delay_minutes=0)
    mails = delivered()
    visitor, hers = Client(headers={"Accept-Language": RIGHT_TO_LEFT}), browser_of(ada)
    read = [
        *walk(visitor, [*main_pages.FOR_VISITORS.values()]),
        *walk(hers, [*addresses.values()]),
        *((mail.subject, Reading(mail.alternatives[0].content)) for mail in mails),
    ]
    assert mails
    assert len(read) > 100
    names = main_pages.names()
    faults = [f"{place}: {fault}" for place, page in read for fault in page.faults(names)]
    for mail in mails:
        faults += latin_words(f"{mail.subject} {mail.body}") - names
    assert not faults, "\n".join(faults)
