import re

import pytest
from django.test import Client

from accounts.models import User
from tests.support.clubs import club_of
from tests.support.games import make_user
from tests.support.languages import languages_in, write_catalogue
from tests.support.mail import delivered, member, path_in
from tests.support.newcomers import newcomer, private_game

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def two_more(tmp_path):
    write_catalogue(tmp_path, "de", {"script|Copied": "Kopiert", "Rules": "Regeln"})
    french = {
        "{email} is confirmed.": "Confirmée : {email}",
        "Your email address is confirmed. You are signed in as {name}.": "Confirmée : {name}",
        "You are signed out.": "Session fermée",
        "Your account is deleted. Thank you for playing.": "Compte supprimé",
    }
    write_catalogue(tmp_path, "fr", french)
    with languages_in(tmp_path):
        yield


def browser(asks_for, user=None, checks_csrf=True):
    headers = {"Accept": "text/html", "Accept-Language": asks_for}
    client = Client(headers=headers, enforce_csrf_checks=checks_csrf)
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


def test_the_offer_is_not_spent_on_a_page_that_nobody_sees():
    client = browser("de", account(language="en"))
    client.get("/apple-touch-icon-precomposed.png", headers={"Accept": "image/*,*/*;q=0.8"})
    client.get("/rules/", headers={"Accept": "*/*", "HX-Request": "true"})

    assert '<form class="announcement"' in client.get("/rules/").text


def game_link():
    game = private_game(member("Ada"))
    return f"/games/{game.pk}/?key={game.invite_key}"


def club_link():
    club, _ = club_of("Ada")
    return f"/clubs/{club.pk}/?key={club.invite_key}"


@pytest.mark.parametrize("link", [game_link, club_link])
def test_a_newcomer_whose_name_was_refused_keeps_the_invitation_in_another_language(link):
    client = browser("de", checks_csrf=False)
    page = client.get(link(), follow=True).text
    (action,) = re.findall(r'action="(.*/(?:sit|join)/.*?)"', page)
    refused = client.post(action, {"username": "Ada", "email": "ines@example.org"})
    assert "errorlist" in refused.text

    chosen = client.post("/language/", {"language": "fr"}, headers={"Referer": action})
    page = client.get(chosen.url, follow=True).text
    assert '<html lang="fr"' in page
    assert f'action="{action}"' in page


def test_a_seat_confirmed_in_another_browser_says_so_in_the_accounts_language():
    seated = newcomer(private_game(member("Ada")), browser=browser("fr", checks_csrf=False))

    page = browser("de", checks_csrf=False).post(seated.link, follow=True)
    assert "Confirmée : Ines" in page.text


def test_a_sign_up_confirmed_in_another_browser_says_so_in_the_accounts_language():
    form = {"username": "Ines", "email": "ines@example.org", "password1": "a long walk by the sea"}
    browser("fr", checks_csrf=False).post("/accounts/signup/", form | {"time_zone": "UTC"})
    [mail] = delivered()

    page = browser("de", checks_csrf=False).post(path_in(mail), follow=True)
    assert "Confirmée : ines@example.org" in page.text


def test_signing_out_says_so_in_the_browsers_language():
    client = browser("fr", account(language="de"), checks_csrf=False)

    assert "Session fermée" in client.post("/accounts/logout/", follow=True).text


def test_deleting_an_account_says_so_in_the_browsers_language():
    client = browser("fr", make_user("ada", language="de", password="!"), checks_csrf=False)

    assert "Compte supprimé" in client.post("/accounts/delete/", {"proof": "ada"}, follow=True).text


def test_a_signed_in_browser_at_a_host_that_is_not_allowed_gets_a_bad_request():
    client = browser("fr", account(language="de"))
    reply = client.get("/rules/", headers={"Host": "old.example.org"})

    assert reply.status_code == 400
    assert '<html lang="fr"' in reply.text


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
