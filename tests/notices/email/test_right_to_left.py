"""Right-to-left names are isolated wherever people read them, and nowhere else."""

import json
import re
from dataclasses import replace

import pytest
from django.urls import reverse

from accounts.mail.compose import compose
from accounts.names import user_known_as
from accounts.text_direction import isolated_in
from clubs.tournaments import tournament_changes
from games.bots.threats import Threat
from games.drawing.captions import who
from games.engine.board_format import board_to_json, read_board
from games.history import playing_on, uploads
from games.history.records import record_of
from games.lobby import invitations, seating
from games.lobby.recipients import read_recipients
from games.maps import built_in_maps
from games.models import Delivery, Notice, Target
from games.models.setup import Setup
from games.narration import Narrator
from games.notices import short_text
from games.notices.chat import formats
from games.notices.chat.channel import Chat
from games.play.autopilot.plans import why_called
from games.store.narrators import narrator_of
from tests.support.api import Caller
from tests.support.clubs import club_of, table_in
from tests.support.games import arrange, make_user, pass_turn, past_setup, start_game
from tests.support.history import client_of, finished
from tests.support.mail import delivered
from tests.support.tournaments import QUICK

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
    order = f"{isolated(OMAR)}, {isolated(SARA)} and red (you)"
    assert order in " ".join(mail.body.split())
    assert order in mail.alternatives[0][0]
    assert f"{isolated(SARA)} and {isolated(OMAR)}" in mail.subject


def test_a_push_and_a_chat_message_isolate_names_and_titles():
    table = pass_turn(past_setup(2, people(SARA, "red"), title=TITLE))
    notice = Notice.objects.filter(user__username="red", topic="start").get()
    message = short_text.short_text_of(notice, table, short_text.text_of_notice(notice, table))
    assert (isolated(SARA) in message.text, message.game_name) == (True, isolated(TITLE))
    sent = json.loads(formats.request_for("slack", "https://example.com/", message).body)["text"]
    assert (isolated(SARA) in sent, isolated(TITLE) in sent) == (True, True)


def test_a_club_and_its_tournament_are_isolated_whole_in_mail_chat_and_pages():
    club, olga, red = club_of("olga", "red", name=TITLE)
    club.hook = Target.objects.create(added_by=olga, channel="chat", address="https://a.example/")
    club.save()
    terms = tournament_changes.Terms(name=TITLE, setup=Setup(seats=2, **QUICK))
    tournament = tournament_changes.create(olga, terms, club)
    game = table_in(club, olga, red, title=TITLE).game
    assert {Chat().text_of(each).headline for each in Delivery.objects.all()} == {
        isolated(TITLE),
        f"{isolated(TITLE)} is open to enter",
    }
    [mail] = [each for each in delivered(red.email) if "open to enter" in each.subject]
    assert mail.subject == f"{isolated(TITLE)} is open to enter"
    assert f"of {isolated(TITLE)}." in mail.body
    room = table_in(club, olga, seats=2, title=TITLE).game
    paths = [each.get_absolute_url() for each in (club, tournament)]
    for path in (
        *paths,
        reverse("my_games"),
        "/tournaments/",
        f"/games/{game.pk}/",
        f"/games/{room.pk}/",
    ):
        page = client_of("olga").get(path, follow=True).text
        assert page.count(TITLE) == page.count(isolated(TITLE)) > 0, path
    assert Caller("red").get(f"tournaments/{tournament.pk}").json()["name"] == TITLE


def test_islands_keep_their_order_in_a_list():
    board = start_game(2).state.board
    one, other = list(board.islands)[:2]
    named = {
        key: replace(board.islands[key], name=name) for key, name in ((one, SARA), (other, OMAR))
    }
    narrator = Narrator(replace(board, islands={**board.islands, **named}), ["red", "blue"])
    [said] = narrator.threats([Threat(0, one, each, 0.5, ()) for each in named])
    assert f"{isolated(SARA)} (50%) and {isolated(OMAR)} (50%)" in said


def test_only_whole_names_are_isolated_in_a_sentence_and_only_once():
    long = f"{SARA} (2)"
    said = isolated_in(f"{isolated(SARA)}: {long}, {SARA}, {SARA}ל, Ochre", [SARA, long, "Ochre"])
    assert said == f"{isolated(SARA)}: {isolated(long)}, {isolated(SARA)}, {SARA}ל, Ochre"


def test_a_refusal_and_a_plans_stop_isolate_an_island():
    drawn = board_to_json(built_in_maps()["known-world"])
    next(each for each in drawn["islands"] if each["id"] == "ochre")["name"] = OMAR
    table = arrange(past_setup(board=read_board(drawn)), {"ochre": None}, phase="building")
    build = json.dumps([{"do": "build", "piece": "boat", "island": "ochre"}])
    form = {"version": table.game.seq, "move": build}
    page = client_of("red").post(f"/games/{table.game.pk}/move/", form, follow=True)
    assert f"no piece on {isolated(OMAR)}." in page.text
    table.mover.plan_stop = {"reason": "threat", "text": f"A rival could take {OMAR} in one turn."}
    assert isolated(OMAR) in why_called(table, table.mover)


def test_a_name_that_is_copied_from_a_page_finds_its_player():
    sara, omar = people(SARA, OMAR)
    assert user_known_as(omar.display_name) == omar
    assert read_recipients(f"{sara.display_name}, {omar.display_name}") == [SARA, OMAR]


def test_pages_isolate_names_but_not_in_links_or_fields():
    sara, omar, _ = people(SARA, OMAR, "red")
    game = finished(SARA, OMAR).game
    reader = client_of("red")
    for path in ("", "review/", "replay/?step=3"):
        page = reader.get(f"/games/{game.pk}/{path}").text
        assert f"{isolated(OMAR)} resigned" in page
        assert "%E2%81%A8" not in page
    room = seating.create_game(sara, Setup(seats=3)).game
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
    assert compose("a@example.com", f"{name}\nwon", "general_notice", {}).subject == f"{name} won"


def test_programs_and_files_get_names_as_they_are():
    sara, omar = people(SARA, OMAR)
    table = finished(SARA, OMAR, title=TITLE)
    upload = uploads.keep_record(sara, json.dumps(record_of(table)).encode())
    played_on = playing_on.play_on_record(sara, upload, 2, 0, "easy").game
    assert played_on.played_on_record["names"] == [SARA, OMAR]
    room = seating.create_game(sara, Setup(seats=3)).game
    invitations.invite(room.pk, sara, omar.username)
    api, client, game = Caller(SARA), client_of(SARA), f"games/{table.game.pk}"
    paths = ("games", "history", game, f"{game}/record", f"games/{room.pk}/invitations")
    seating.join(room.pk, omar)
    replies = [
        *(api.get(path) for path in paths[:-1]),
        api.post(paths[-1], {"to": [OMAR]}),
        client.get("/history/results.csv"),
        client.get(f"/{game}/record/"),
    ]
    for text in [reply.getvalue().decode() for reply in replies]:
        assert OMAR in text or ascii(OMAR)[1:-1] in text
        assert not MARKS.search(text)
