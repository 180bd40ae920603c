import re

import pytest
from django.test import Client

from accounts.models import User
from tests.support.games import make_user
from tests.support.languages import languages_in, write_catalogue

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def two_more(tmp_path):
    write_catalogue(tmp_path, "de", {"script|Copied": "Kopiert", "Rules": "Regeln"})
    write_catalogue(tmp_path, "fr", {})
    with languages_in(tmp_path):
        yield


def browser(asks_for, user=None):
    client = Client(headers={"Accept-Language": asks_for}, enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    return client


def language(client, path="/rules/"):
    return re.search('<html lang="(.*?)"', client.get(path).text)[1]


def account(**fields):
    user = make_user("ada")
    User.objects.filter(pk=user.pk).update(**fields)
    return user


@pytest.mark.parametrize(
    ("asks_for", "gets"),
    [("de-AT,de;q=0.9", "de"), ("ja,fr;q=0.5", "fr"), ("ja", "en"), ("", "en")],
)
def test_a_visitor_gets_the_browsers_language(asks_for, gets):
    assert language(browser(asks_for)) == gets


def test_the_chooser_overrides_the_browser_and_leads_back():
    client = browser("de")
    reply = client.post("/language/", {"language": "fr"}, headers={"Referer": "/help/"})

    assert (reply.url, language(client)) == ("/help/", "fr")
    client.post("/language/", {"language": "it"})
    assert language(client) == "fr"


def test_an_account_keeps_its_choice_on_another_device():
    user = account(language="en")
    browser("de", user).post("/language/", {"language": "fr"})

    other = browser("de", user)
    assert language(other) == language(other, "/no/such/page/") == "fr"


def test_an_older_account_stays_english_and_is_offered_its_browsers_language_once():
    client = browser("de", account(language="en"))
    offers = ['<form class="announcement"' in client.get("/rules/").text for _ in range(2)]

    assert (offers, language(client)) == ([True, False], "en")


def test_an_account_that_a_command_made_takes_its_first_browsers_language():
    user = make_user("ada")

    assert (language(browser("de", user)), language(browser("fr", user))) == ("de", "de")


def test_staff_pages_stay_english():
    assert language(browser("de", account(language="de", is_staff=True)), "/staff/") == "en"


def test_a_page_loads_only_its_own_languages_words_for_scripts():
    assert "/language/de.js" not in browser("en").get("/rules/").text
    (address,) = re.findall('src="(/language/.*?)"', browser("de").get("/rules/").text)

    script = Client().get(address).text
    assert '"Copied": ["Kopiert"]' in script
    assert "Regeln" not in script
