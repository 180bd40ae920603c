"""Mail, push and chat messages are in their reader's language, whoever caused them."""

import re
from datetime import timedelta
from email.utils import parseaddr

import pytest
from django.test import Client

from accounts.mail import queue
from accounts.mail.account_mail import queue_account_mail
from accounts.mail.compose import Mail
from accounts.mail.inbox.answered import Answered, line_marks, word_marks
from accounts.mail.inbox.incoming import parse
from accounts.mail.inbox.own_words import own_words
from accounts.models import MailTopic, User
from domination_site import environment
from games.lobby import invitations, seating
from games.models import Delivery, Target
from games.models.setup import Setup
from games.notices.channel import Post
from games.notices.chat import hooks
from languages.messages import Message
from languages.speaking import speaking
from tests.notices.inbox.mails import BLUE, SENDER, as_received, turn_mail
from tests.support.api import Caller
from tests.support.channels import deliver_all
from tests.support.games import make_user, pass_turn, past_setup
from tests.support.history import client_of
from tests.support.languages import languages_in, write_catalogue
from tests.support.mail import delivered, member, without_mail_so_far
from tests.support.push import push_service  # noqa: F401

pytestmark = pytest.mark.django_db

UNKNOWN = "{app} doesn’t know this address: it is mistyped, or was deleted (status {status})."
GERMAN = {
    "Your turn": "Du bist dran",
    "Take your turn": "<b>Zieh</b> & los",
    "Your hand": "Deine Hand",
    "Your daily email": "Deine tägliche E-Mail",
    "Reset your {site} password": "Neues Passwort für {site}",
    "It is {name}’s turn, in round {round}.": "{name} ist in Runde {round} dran.",
    "A rematch is waiting for its players.": "Eine Revanche wartet.",
    "{name} invites you to a game of Domination": "{name} lädt dich ein",
    "A game has news.": "Es gibt Neues.",
    UNKNOWN: "{app} kennt diese Adresse nicht ({status}).",
}
FRENCH = {
    "Your turn": "À toi",
    "Your hand": "Ta main",
    "Game chat": "Discussion, côté partie",
    UNKNOWN: "{app} ne connaît pas cette adresse ({status}).",
}


@pytest.fixture(autouse=True)
def languages(tmp_path):
    write_catalogue(tmp_path, "de", GERMAN)
    write_catalogue(tmp_path, "fr", FRENCH)
    write_catalogue(tmp_path, "es", {"Your hand": "Tu mano"})
    write_catalogue(tmp_path, "ar", {})
    with languages_in(tmp_path):
        yield


@pytest.fixture(autouse=True)
def clock(time_machine, monkeypatch):
    monkeypatch.setattr(queue, "_ROUND_SECONDS", 600)
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)
    return time_machine


@pytest.fixture
def table():
    """Red, who reads French, is about to roll. Blue reads German."""
    users = [make_user("red", language="fr"), make_user("blue", language="de")]
    return without_mail_so_far(past_setup(users=users, title="Friday"))


def choose(name, language, **fields):
    User.objects.filter(username=name).update(language=language, **fields)


def html_of(mail):
    return mail.get_body(("html",)).get_content()


def test_a_turns_mail_is_in_its_readers_language_and_a_translation_stays_text(table, clock):
    with speaking("fr"):
        mail = turn_mail(table, clock)
    assert (mail["Subject"], mail["Content-Language"]) == ("[Du bist dran] Friday", "de")
    assert '<html lang="de" dir="ltr">' in html_of(mail)
    assert "&lt;b&gt;Zieh&lt;/b&gt; &amp; los" in html_of(mail)
    assert "<b>Zieh</b> & los:" in mail.get_body(("plain",)).get_content()


def test_a_mail_is_in_the_language_that_its_reader_has_when_it_is_sent(table, clock):
    pass_turn(table)
    choose("blue", "ar")
    clock.shift(timedelta(minutes=2))
    [mail] = map(as_received, delivered(BLUE))
    assert mail["Content-Language"] == "ar"
    assert html_of(mail).count('lang="ar" dir="rtl"') == 2


def test_a_digest(table, clock):
    choose("blue", "de", mail_choices=dict.fromkeys(MailTopic.values, "digest"))
    pass_turn(table)
    clock.shift(timedelta(minutes=2))
    assert delivered(BLUE) == []
    clock.move_to("2030-01-02 08:00 +0000", tick=False)
    [mail] = map(as_received, delivered(BLUE))
    assert mail["Content-Language"] == "de"
    assert re.search("(?s)Deine tägliche E-Mail.*Du bist dran", html_of(mail))


def test_account_mail_follows_the_account_and_not_the_browser_that_asked():
    ada = member("Ada", language="de")
    Client(headers={"Accept-Language": "fr"}).post(
        "/accounts/password/reset/", {"email": ada.email}
    )
    with speaking("fr"):
        queue_account_mail("suspended", ada.email, {})
    reset, suspended = map(as_received, delivered())
    assert reset["Subject"] == "Neues Passwort für Domination"
    assert reset["Content-Language"] == suspended["Content-Language"] == "de"


def test_a_stranger_is_invited_in_the_inviters_language():
    anke = member("Anke", language="de")
    game = seating.create_game(anke, Setup(seats=2)).game
    invitations.invite_all(game.pk, anke, "bob@example.net")
    [mail] = map(as_received, delivered("bob@example.net"))
    assert (mail["Subject"], mail["Content-Language"]) == ("Anke lädt dich ein", "de")


def test_a_push(table, clock, push_service):  # noqa: F811
    phone = push_service.turn_on(client_of("blue"))
    clock.shift(timedelta(minutes=5))
    with speaking("fr"):
        pass_turn(table)
        deliver_all()
    [push] = phone.received
    assert push.notification["title"] == "Du bist dran · Friday"
    assert push.notification["lang"] == "de"


def test_the_service_workers_own_words():
    script = Client(headers={"Accept-Language": "de"}).get("/service-worker.js").text
    assert 'body: "Es gibt Neues."' in script


def test_a_tables_channel_has_the_language_of_whoever_connected_it(table, chat_service):
    client_of("blue").post(f"/games/{table.game.pk}/channel/", {"url": chat_service.url("ours")})
    hook = Target.objects.get()
    with speaking("fr"):
        hooks.post(hook, "new", Post("F", Message("A rematch is waiting for its players."), "/"))
        older = {"message": {"headline": "F", "text": "Stored in English.", "link": "/"}}
        Delivery.objects.create(target=hook, channel=hook.channel, occasion="old", data=older)
        deliver_all()
    assert {text.split("\n")[1] for text in chat_service.texts("ours")[1:]} == {
        "Eine Revanche wartet.",
        "Stored in English.",
        "red ist in Runde 1 dran.",
    }


def test_why_a_hook_fails_is_worded_for_whoever_reads_it(table, chat_service):
    blue, page = client_of("blue"), "/accounts/chat-app/"
    blue.post(page, {"url": chat_service.url("mine")})
    chat_service.answers["mine"] = 404
    pass_turn(table)
    deliver_all()
    [mail] = [each for each in delivered(BLUE) if "switched off" in each.subject]
    assert "Discord kennt diese Adresse nicht (404)." in " ".join(mail.body.split())
    choose("blue", "fr")
    assert "Discord ne connaît pas cette adresse (404)." in blue.get(page).text
    english = UNKNOWN.format(app="Discord", status=404)
    assert Caller("blue").get("me/webhook").json()["last_error"] == english
    Target.objects.update(failure=None)  # as an older release left it
    assert english in blue.get(page).text


def test_the_reply_address_keeps_a_translated_name(table, clock, settings, monkeypatch):
    monkeypatch.setenv("IMAP_URL", "imaps://games:secret@mail.example.org")
    settings.DEFAULT_FROM_EMAIL, settings.INBOX = SENDER, environment.inbox(SENDER)
    choose("blue", "fr")
    name, address = parseaddr(str(turn_mail(table, clock)["Reply-To"]))
    assert (name, address[:6]) == ("Discussion, côté partie", "games+")


def headers(*names):
    values = (SENDER, "1. 1. 2030 12:02", BLUE, "Friday")
    return "\n".join(f"{name} {value}" for name, value in zip(names, values, strict=True))


# What a program puts above our mail, how it marks the quote, and what is held for its writer.
QUOTING = [
    ("Am Di., 1. Jan. 2030 um 12:02 Uhr schrieb Domination <\ngames@example.org>:", "> ", ""),
    ("El mar, 1 ene 2030 a las 12:02, Domination (<games@example.org>)\nescribió:", "> ", ""),
    (f"Le mar. 1 janv. 2030 à 12:02, {SENDER} a\nécrit\xa0:", "> ", ""),
    ("Le 01/01/2030 à 12:02, Domination a écrit\u202f:", "", ""),
    (f"{SENDER} hat am 01.01.2030 12:02 CET geschrieben:", "", ""),
    ("Domination a écrit :", "> ", "Domination a écrit :"),
    (
        f"-----Ursprüngliche Nachricht-----\n{headers('Von:', 'Gesendet:', 'An:', 'Betreff:')}",
        "",
        "",
    ),
    (f"-----Mensaje original-----\n{headers('De:', 'Enviado el:', 'Para:', 'Asunto:')}", "", ""),
    (f"-----Message d'origine-----\n{headers('De :', 'Envoyé :', 'À :', 'Objet :')}", "", ""),
    *(
        (f"{line}\n\nAm 01.01.30 um 12:02 schrieb Domination:", "> ", line)
        for line in (
            "Gesendet von Outlook für iOS",
            "Obtener Outlook para iOS",
            "Envoyé de mon iPad",
        )
    ),
]


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_a_reply_posts_none_of_our_mail_whichever_language_it_and_the_program_have(
    table, clock, language
):
    choose("blue", language)
    mail = turn_mail(table, clock)
    text = mail.get_body(("plain",)).get_content()
    ours = Mail(BLUE, mail["Subject"], text, html_of(mail))
    answered = Answered(
        "Domination", "games@example.org", "127.0.0.1", line_marks(ours), word_marks(ours)
    )
    for heading, mark, held in QUOTING:
        quote = "".join(mark + line for line in text.splitlines(keepends=True))
        reply = parse(f"\nGuter Zug, ¡olé!\n\n{heading}\n\n{quote}".encode())
        assert tuple(own_words(reply, answered)) == ("Guter Zug, ¡olé!", held), heading


@pytest.mark.parametrize(
    "hand", ["Deine Hand: 2 Holz.", "Tu mano: 2 lanas.", "Ta main\xa0: 2 bois."]
)
def test_a_hand_in_any_language_is_never_posted(hand):
    answered = Answered("Domination", "games@example.org", "games.example.org")
    assert own_words(parse(f"\nDanke\n\n{hand}".encode()), answered).text == "Danke"
