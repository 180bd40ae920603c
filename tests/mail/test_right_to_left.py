"""Right-to-left names are isolated wherever people read them, and nowhere else."""

import json
import re

import pytest

from accounts.mail.compose import compose
from games._channels import messages
from games._channels.base import Message
from games._channels.chat import formats, hooks
from games._channels.chat.channel import Chat
from games.drawing._captions import who
from games.history.export import record_of
from games.models import Bulletin, Delivery, Notice, Target
from games.selectors._narrators import narrator_of
from games.services import _bulletins, invitations, lobby, playing_on, uploads
from tests.support.api import Caller
from tests.support.games import all_rows, make_user, pass_turn, past_setup, start_game
from tests.support.history import client_of, finished
from tests.support.mail import delivered

pytestmark = pytest.mark.django_db

SARA, OMAR, TITLE = "שרה", "عمر7", "שלום, עולם!"
MARKS = re.compile(r"[\u2066-\u2069]|\\u206[6-9]")


def isolated(name):
    return f"\u2068{name}\u2069"


def people(*names):
    return [make_user(name, email=f"p{place}@example.com") for place, name in enumerate(names)]


def test_the_start_mail_keeps_the_order_of_play():
    start_game(3, people("red", SARA, OMAR))
    [mail] = delivered("p0@example.com")
    order = f"{isolated(OMAR)}, {isolated(SARA)} and you"
    assert order in " ".join(mail.body.split())
    assert order in mail.alternatives[0][0]
    assert f"{isolated(SARA)} and {isolated(OMAR)}" in mail.subject


def test_a_push_and_a_chat_message_isolate_names_and_titles():
    table = pass_turn(past_setup(2, people(SARA, "red"), title=TITLE))
    notice = Notice.objects.filter(user__username="red", topic="start").get()
    message = messages._message(notice, table, messages.news_of(notice, table))
    assert (isolated(SARA) in message.text, message.game_name) == (True, isolated(TITLE))
    sent = json.loads(formats.request_for("slack", "https://example.com/", message).body)["text"]
    assert (isolated(SARA) in sent, isolated(TITLE) in sent) == (True, True)


def test_a_queued_message_is_stored_plain_and_sent_isolated():
    [red], club = people("red"), "מועדון שישי"
    text = f"{isolated(OMAR)}, {SARA} and red won in “{club}”, after {SARA}."
    shown = "{0}, {1} and red won in “{2}”, after {1}.".format(*map(isolated, (OMAR, SARA, club)))
    _bulletins.announce([red], "won", f"{club} is closed", text, "/")
    hook = Target.objects.create(user=red, channel="chat", address="https://example.com/")
    hooks.post(hook, "won", Message(club, text, "/"))
    assert not MARKS.search(ascii(all_rows()))
    assert Chat().word(Delivery.objects.get()).text == shown
    own = Delivery(target=hook, data={"bulletin": Bulletin.objects.get().occasion})
    assert messages.prepare(own, Chat()).text == shown
    hook.delete()
    [mail] = delivered()
    assert mail.subject == f"{isolated(club)} is closed"
    assert shown in mail.alternatives[0][0]


def test_pages_isolate_names_but_not_in_links_or_fields():
    sara, omar, _ = people(SARA, OMAR, "red")
    game = finished(SARA, OMAR).game
    reader = client_of("red")
    for path in ("", "log/", "replay/?step=3"):
        page = reader.get(f"/games/{game.pk}/{path}").text
        assert f"{isolated(OMAR)} resigned" in page
        assert "%E2%81%A8" not in page
    room = lobby.create_game(sara, lobby.Setup(seats=3)).game
    invitations.invite(room.pk, sara, omar.username)
    room.invitations.update(held_until=room.created_at)
    page = client_of(SARA).get(f"/games/{room.pk}/").text
    assert f'name="name" value="{OMAR}"' in page
    assert re.search(rf'class="avatar"[^>]*>{SARA[0]}<', page)


def test_a_shortened_name_stays_isolated():
    table = start_game(2, people(SARA * 9, "red"))
    assert who(narrator_of(table), 0) == isolated(f"{SARA * 5}…")


def test_a_subject_keeps_the_joiners_that_a_name_is_spelled_with():
    name = isolated("علی\u200cرضا")
    assert compose("a@example.com", f"{name}\nwon", "bulletin", {}).subject == f"{name} won"


def test_programs_files_and_rows_get_names_as_they_are():
    sara, omar = people(SARA, OMAR)
    table = finished(SARA, OMAR, title=TITLE)
    upload = uploads.keep_record(sara, json.dumps(record_of(table)).encode())
    playing_on.play_on_record(sara, upload, 2, 0, "easy")
    room = lobby.create_game(sara, lobby.Setup(seats=3)).game
    invitations.invite(room.pk, sara, omar.username)
    api, client, game = Caller(SARA), client_of(SARA), f"games/{table.game.pk}"
    paths = ("games", "history", game, f"{game}/record", f"games/{room.pk}/invitations")
    lobby.join(room.pk, omar)
    replies = [
        *(api.get(path) for path in paths[:-1]),
        api.post(paths[-1], {"to": [OMAR]}),
        client.get("/history/results.csv"),
        client.get(f"/{game}/record/"),
    ]
    for text in [reply.getvalue().decode() for reply in replies] + [ascii(all_rows())]:
        assert OMAR in text or ascii(OMAR)[1:-1] in text
        assert not MARKS.search(text)
