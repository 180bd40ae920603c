import copy
import re

import pytest
from django.db import transaction
from django.db.models.signals import post_init
from django.test import Client
from django.urls import get_resolver

from accounts.models import MailChoice, MailTopic
from games.engine.cards import cards
from games.following.questions import game_address
from games.lobby import handovers
from games.models import Game, PrivateMessage, Report, Target
from games.notices.fan_out import fan_out_new
from games.notices.push.keys import site_key
from games.play import chat, notify, offers, private_messages
from games.players import blocking, tokens
from games.players.erasure import delete_account
from games.players.export import export_as_json
from games.store.locking import locked
from games.store.private_messages import WholeChat
from games.table.responses import PAGE_EDITION
from tests.support.games import fresh, make_user, past_setup, refused
from tests.support.mail import delivered, without_mail_so_far
from tests.support.routes import routes

pytestmark = pytest.mark.django_db
SECRET = "Let us both attack the third"
RANDOM = re.compile(rb'(name="(?:csrf\w+|stamp)" value="|"token": ")[^"]*')


@pytest.fixture
def table(time_machine):
    time_machine.move_to("2027-03-01 12:00 +0000", tick=False)
    return without_mail_so_far(past_setup(seats=3))


def users(table):
    return [player.user for player in table.players]


def send(table, seat, to, text=SECRET):
    people = users(table)
    return private_messages.send(table.game.pk, people[seat], people[to].pk, text)[1]


def texts(table, seat):
    return [each.text for each in WholeChat(fresh(table).players[seat])[:100]]


def test_any_part_of_the_chat_is_in_order_and_loads_no_newer_message(table):
    game, (red, *_) = table.game, users(table)
    for number, kind in enumerate("ppcpcccpppcp"):
        if kind == "p":
            send(table, 0, 1, str(number))
        else:
            chat.post(game.pk, red, str(number))
    whole, loaded = WholeChat(fresh(table).players[1]), []

    def note(instance, **_):
        loaded.append(int(instance.text))

    post_init.connect(note, PrivateMessage)
    try:
        for start in range(13):
            loaded.clear()
            shown = [int(each.text) for each in whole[start : start + 3]]
            assert shown == list(range(11, -1, -1))[start : start + 3]
            assert len(loaded) <= 3
            assert all(number <= 11 - start for number in loaded)
    finally:
        post_init.disconnect(note, PrivateMessage)


def client_of(user):
    if user is None:
        return Client()
    client = Client(headers={"Authorization": f"Bearer {tokens.make_token(user, 't')}"})
    client.force_login(user)
    return client


def test_every_route_answers_a_third_player_and_a_watcher_as_before(table, at):
    game, (red, blue, third) = table.game, users(table)
    third.is_staff = third.is_superuser = True  # which shows them the most
    third.save()
    _, first = chat.post(game.pk, red, "Hello all")
    clients = [client_of(user) for user in (third, make_user("watcher"), None)]
    known = {"game_id": game.pk, "username": blue.username, "user_id": blue.pk, "topic": "time"}
    paths = [
        "/" + re.sub(r"{(\w+)}", lambda found: str(known.get(found[1], 1)), route)
        for route in routes(get_resolver().url_patterns)
    ]
    paths += [
        "/admin/games/notice/",
        f"/admin/games/game/{game.pk}/change/",
        *(f"/admin/games/player/{p.pk}/change/" for p in table.players),
        game_address(game.pk),
        game_address(game.pk, third.pk, with_private=True),
    ]
    # What an open page sends: its refresh, and each of its forms.
    htmx = {"HX-Request": "true", "X-Page-Edition": PAGE_EDITION}
    refresh = f"/games/{game.pk}/?revision={fresh(table).game.revision}&private=0"
    requests = [(n, "get", path, False) for n in range(3) for path in paths]
    requests += [(n, "get", refresh, True) for n in range(3)]
    requests += [(0, "post", path, True) for path in paths if f"/games/{game.pk}/" in path]

    def reply_to(n, method, path, is_htmx):
        cookies = copy.deepcopy(clients[n].cookies)
        with transaction.atomic():
            reply = getattr(clients[n], method)(path, headers=htmx if is_htmx else {})
            body = RANDOM.sub(rb"\1", reply.getvalue())
            transaction.set_rollback(True)
        clients[n].cookies = cookies
        return reply.status_code, reply.get("ETag"), body

    def replies():
        found = {each: reply_to(*each) for each in requests}
        return found | {"export": "".join(export_as_json(third))}

    site_key()  # as `serve` does
    Target.objects.create(user=blue, channel="push", address="https://push.example.org/blue")
    fan_out_new()
    before = replies()
    assert at(table, 0).post("chat/say/", text=SECRET, to_user=blue.pk).status == 200
    assert SECRET in at(table, 1).get()
    at(table, 1).post("chat/read/")
    chat.delete_message(game.pk, blue, send(table, 1, 0, "Oops").number)
    send(table, 1, 0)
    fan_out_new()
    assert blue.targets.get().deliveries.filter(notice__topic=MailTopic.MESSAGE)
    after = replies()
    changed = [key for key in before if before[key] != after[key]]
    assert not changed, changed
    assert b"Hello all" in after[0, "get", f"/api/v1/games/{game.pk}/messages", False][2]
    assert chat.post(game.pk, third, "Any gap?")[1].pk == first.pk + 1


def test_the_api_pages_through_both_kinds_in_order(table):
    red, blue, third = map(client_of, users(table))
    path = f"/api/v1/games/{table.game.pk}/messages"
    for text, to in zip("abcde", (1, None, 1, 1, None), strict=True):
        assert red.post(path, {"text": text, "to": to}, "application/json").status_code == 201
    read, url = [], f"{path}?limit=2"
    while url:
        page = blue.get(url).json()
        read, url = read + page["items"], page["next"]
    assert [(each["text"], each["to"]) for each in read] == [
        *(("e", None), ("d", 1), ("c", 1), ("b", None), ("a", 1))
    ]
    assert [each["text"] for each in third.get(path).json()["items"]] == ["e", "b"]
    assert third.get(path, {"before": read[1]["id"]}).status_code == 422
    for nobody in (0, 3):
        reply = red.post(path, {"text": "x", "to": nobody}, "application/json")
        assert reply.json()["code"] == "no_reader"


def test_it_needs_the_setting_and_three_people(table):
    for_two = past_setup()
    with refused("three or more"):
        send(for_two, 0, 1)
    Game.objects.update(private_messages=False)
    with refused("no private"):
        send(table, 0, 1)
    with refused("no private"):
        offers.make(table.game.pk, users(table)[0], cards(wood=1), cards(ore=1), 1, note="Psst")


def test_the_api_sets_it_for_a_new_game():
    client = client_of(make_user("host"))
    for body, expected in (({}, True), ({"private_messages": False}, False)):
        reply = client.post("/api/v1/games", {"seats": 3, **body}, "application/json")
        assert reply.json()["private_messages"] is expected


def test_only_its_reader_is_mailed_and_within_their_choices(table, time_machine):
    red, blue, third = users(table)

    def mail():
        time_machine.shift(3600)
        return [(each.to, SECRET in each.body) for each in delivered()]

    send(table, 0, 1)
    send(table, 0, 1, "And more")
    assert mail() == [([blue.email], True)]
    send(table, 0, 1)
    private_messages.mark_read(table.game.pk, blue, None)
    notify.mute(table.game.pk, third, True)
    send(table, 0, 2)
    red.mail_choices = {MailTopic.OFFER: MailChoice.NEVER}
    red.save()
    send(table, 1, 0)
    assert mail() == []


def test_a_block_hides_it_without_telling_its_writer(table):
    red, blue, _ = users(table)
    send(table, 0, 1)
    blocking.block(blue, red)
    assert fresh(table).players[1].unread_chat == 0
    send(table, 0, 1)
    assert (texts(table, 0), texts(table, 1)) == ([SECRET] * 2, [])
    assert fresh(table).players[1].unread_chat == 0
    assert not table.game.notices.filter(occasion=PrivateMessage.objects.last().pk).exists()


def test_staff_read_and_remove_only_what_is_reported(table):
    red, blue, third = users(table)
    reported, other = send(table, 0, 1), send(table, 0, 1, "Unreported")
    report = f"/players/{red.username}/report/?game={table.game.pk}&message={reported.number}"
    assert client_of(third).post(report, {"reason": "Rude"}).status_code == 404
    client_of(blue).post(report, {"reason": "Rude"})
    staff = client_of(make_user("staff", is_staff=True))
    page = staff.get("/staff/reports/").text
    assert (SECRET in page, "Unreported" in page) == (True, False)
    for message in (reported, other):
        form = {"do": "remove_message", "target": message.number}
        staff.post(f"/staff/games/{table.game.pk}/act/", form)
    assert texts(table, 1) == ["Unreported", ""]
    assert Report.objects.get().quoted == reported
    assert fresh(table).game.revision == table.game.revision


def test_a_note_reaches_whoever_gets_the_offer(table, at, time_machine):
    red = users(table)[0]
    offers.make(table.game.pk, red, cards(wood=1), cards(ore=1), 1, note=SECRET)
    time_machine.shift(3600)
    assert [SECRET in " ".join(each.body.split()) for each in delivered()] == [True]
    offers.make(table.game.pk, red, cards(wood=1), cards(wool=1), note="Anyone?")
    path = f"/api/v1/games/{table.game.pk}/offers"
    notes = [
        [each["note"] for each in client_of(u).get(path).json()["items"]] for u in users(table)
    ]
    assert notes == [[SECRET, "Anyone?"], [SECRET, "Anyone?"], ["Anyone?"]]
    assert [SECRET in at(table, seat).get() for seat in range(3)] == [True, True, False]


def test_a_seats_next_holder_gets_none_of_it(table):
    red = users(table)[0]
    send(table, 0, 1)
    answered = send(table, 1, 0)
    with locked(table.game.pk) as held:
        handovers._change_hands(held, held.players[1], make_user("newcomer"))
    send(fresh(table), 0, 1, "Welcome")
    assert texts(table, 1) == ["Welcome"]
    with refused("has a seat"):
        chat.say(table.game.pk, red, "For the one who left", answers=answered.number)


def test_it_is_exported_and_erased_with_its_writer(table):
    red = users(table)[0]
    send(table, 0, 1)
    assert SECRET in "".join(export_as_json(red))
    delete_account(red)
    assert (texts(table, 1), fresh(table).players[1].unread_chat) == ([""], 0)


def test_a_refused_plain_form_keeps_its_reader(table, at):
    blue = users(table)[1]
    page = at(table, 0).post("chat/say/", htmx=False, follow=True, text="x" * 1001, to_user=blue.pk)
    assert re.search(rf'<option value="{blue.pk}" selected', page.html)
