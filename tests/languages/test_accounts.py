"""The account's pages, the error pages and Django's own messages, in the reader's language."""

import gettext
import html
import json
import re
from pathlib import Path

import allauth
import django
import pytest
from django.test import Client
from django.utils import translation

from accounts.models import User
from games.players.erasure import delete_account
from games.players.export import export_as_json
from languages.speaking import speaking
from languages.update import catalogues
from languages.update.extraction import Found, scan
from tests.support.languages import languages_in, write_catalogue
from tests.support.mail import member

pytestmark = pytest.mark.django_db

PASSWORD = "a long walk by the sea"
NAMES = {"Domination", "ada", "example", "org", "com"}
PLACES = re.compile(r"(\{\w+\}|</?\w+>|%\(\w+\)[sd]|%d)")
UNREAD = re.compile(
    r"<(script|pre)\b.*?</\1>|<select name=.time_zone.*?</select>"
    r"|<form class=.languages.*?</form>",
    re.DOTALL,
)


@pytest.fixture(scope="module")
def found():
    return [each for each in scan() if isinstance(each, Found)]


@pytest.fixture(scope="module")
def folder_without_letters(found, tmp_path_factory):
    def blank(text):
        parts = PLACES.split(text)
        parts[::2] = (re.sub(r"[^\W\d]", "•", part) for part in parts[::2])
        return "".join(parts)

    catalogue = catalogues.template_of(found)
    catalogue.locale, catalogue.fuzzy = "de", False
    for each in list(catalogue)[1:]:
        each.string = tuple(map(blank, each.id)) if each.pluralizable else blank(each.id)
    folder = tmp_path_factory.mktemp("languages")
    catalogues.write(write_catalogue(folder, "de", {}), catalogue)
    return folder


@pytest.fixture
def german_without_letters(folder_without_letters):
    """Any letter on a page then comes from somewhere other than our catalogue."""
    with languages_in(folder_without_letters):
        yield


def words_in(reply):
    page = UNREAD.sub("", reply.text)
    read = re.findall(r'\b(?:alt|aria-label|placeholder|description"\s+content)="([^"]*)"', page)
    text = html.unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *read]))
    assert "•" in text
    return set(re.findall(r"[^\W\d]{2,}", text)) - NAMES


def german_visitor():
    return Client(headers={"Accept-Language": "de"})


def german_member_with_an_english_browser(**options):
    user = member("ada")
    user.language = "de"
    user.set_password(PASSWORD)
    user.save()
    client = Client(headers={"Accept-Language": "en"}, **options)
    client.force_login(User.objects.get(pk=user.pk))
    return client


@pytest.mark.usefixtures("german_without_letters")
class TestEveryWordComesFromOurCatalogue:
    def test_for_a_visitor(self):
        member("ada")
        sign_up = {"username": "ada", "email": "ada@example.org"}
        for path, sent in [
            ("/accounts/signup/", {"username": "", "email": "@", "password1": "1234"}),
            ("/accounts/signup/", {**sign_up, "password1": "ada@example.org", "time_zone": "0"}),
            ("/accounts/signup/", {**sign_up, "username": "!", "password1": "\0"}),
            ("/accounts/login/", {"login": "ada", "password": "wrong"}),
            ("/accounts/login/", {"login": "1" * 300}),
            ("/accounts/login/code/", {"email": "ada@example.org"}),
            ("/accounts/password/reset/", {"email": "@"}),
            ("/accounts/password/reset/", {"email": "ada@example.org"}),
        ]:
            assert words_in(german_visitor().post(path, sent, follow=True)) == set(), (path, sent)
        assert words_in(german_visitor().get("/privacy/")) == set()

    def test_for_a_member(self):
        client = german_member_with_an_english_browser()
        twice = {"password1": f"{PASSWORD}!", "password2": f"{PASSWORD}!"}
        for path, sent in [
            ("/accounts/reauthenticate/", {"password": "wrong"}),
            ("/accounts/reauthenticate/", {"password": PASSWORD, "next": "/accounts/passkeys/"}),
            ("/accounts/settings/", {"sleep_from": "99"}),
            ("/accounts/name/", {"username": "guest"}),
            ("/accounts/email/", {"email": "ada2@example.org", "action_add": ""}),
            ("/accounts/vacation/", {"first_day": "0", "days": "999"}),
            ("/accounts/vacation/", {"days": "0.5"}),
            ("/accounts/tokens/", {}),
            ("/accounts/delete/", {"proof": "wrong"}),
            ("/accounts/password/change/", {**twice, "oldpassword": "wrong", "password2": "1"}),
            ("/accounts/password/change/", {**twice, "oldpassword": PASSWORD}),
        ]:
            reply = client.post(path, sent, follow=True)
            assert (reply.status_code, words_in(reply)) == (200, set()), (path, sent)

    def test_on_error_pages(self, monkeypatch):
        client = german_member_with_an_english_browser(
            enforce_csrf_checks=True, raise_request_exception=False
        )
        monkeypatch.setattr("domination_site.papers.privacy._other_host", lambda host: 1 / 0)
        replies = {
            400: client.post("/accounts/name/", {f"f{n}": "" for n in range(1001)}),
            403: client.post("/accounts/name/"),
            404: client.get("/no/such/page/"),
            413: client.post("/accounts/name/", {"username": "1" * 200_000}),
            500: client.get("/privacy/"),
        }
        for status, reply in replies.items():
            assert (reply.status_code, words_in(reply)) == (status, set())


def test_each_listed_message_is_still_one_of_theirs(found):
    packages = Path(django.__file__).parent, Path(allauth.__file__).parent
    theirs = {
        key if isinstance(key, str) else key[0]
        for folder in (packages[0] / "conf", packages[0] / "contrib/auth", packages[1])
        for key in gettext.translation("django", folder / "locale", ["de"])._catalog
    }
    listed = {each.text for each in found if each.file == "languages/django_messages.py"}

    assert "This field is required." in listed
    assert listed - theirs == set()


def test_our_catalogue_wins_over_theirs(tmp_path):
    short = "This password is too short. It must contain at least %d character"
    forms = (f"{short}.", f"{short}s.")
    ours = {"Incorrect password.": "Das ist nicht dein Passwort.", forms: ("Nimm %d.", "Nimm %d!")}
    write_catalogue(tmp_path, "de", ours)

    with languages_in(tmp_path), speaking("de"):
        assert translation.gettext("Incorrect password.") == "Das ist nicht dein Passwort."
        assert translation.ngettext(*forms, 8) == "Nimm %d!"


def test_a_translation_on_allauths_forms_is_text(tmp_path):
    keys = "Forgot your password?", "Password", "Your password can’t be entirely numeric."
    write_catalogue(tmp_path, "de", dict.fromkeys(keys, "<i>x"))

    with languages_in(tmp_path):
        client = german_member_with_an_english_browser()
        client.post("/accounts/reauthenticate/", {"password": PASSWORD})
        for path in ("/accounts/reauthenticate/", "/accounts/password/change/"):
            page = client.get(path).text
            assert "&lt;i&gt;x" in page
            assert "<i>x" not in page


def test_the_manifest_is_in_the_language_of_the_page_that_links_it(tmp_path):
    write_catalogue(tmp_path, "de", {"New game": "Neue Partie"})

    with languages_in(tmp_path):
        page = german_member_with_an_english_browser().get("/privacy/").text
        german = Client().get(re.search('rel="manifest" href="(.*?)"', page)[1]).json()
        english = german_visitor().get("/site.webmanifest?language=en").json()

    assert (german["lang"], german["shortcuts"][1]["name"]) == ("de", "Neue Partie")
    assert (english["lang"], english["shortcuts"][1]["name"]) == ("en", "New game")


def test_the_language_is_in_the_privacy_notice_and_the_export_and_is_erased(client, tmp_path):
    notice = client.get("/privacy/").text
    assert "your language, time zone" in notice
    assert "the language that you chose (365 days)" in notice

    write_catalogue(tmp_path, "de", {})
    with languages_in(tmp_path), speaking("de"):
        user = member("ada")
        assert json.loads("".join(export_as_json(user)))["account"]["language"] == "de"
        delete_account(user)
    assert User.objects.get(pk=user.pk).language == ""
