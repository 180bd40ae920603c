import json

import pytest

from games.models import Message, Report
from games.play import chat
from games.players import blocking
from games.players.erasure import delete_account
from games.players.export import export_as_json
from tests.support.games import fresh, past_setup
from tests.support.mail import member


@pytest.fixture
def table(db):
    table = past_setup()
    return chat.say(table.game.pk, table.players[0].user, "Call 555 0199")


def test_only_its_writer_deletes_a_message_and_open_pages_follow(at, table):
    number = Message.objects.get().pk
    link = f"chat/delete/?message={number}"
    assert [link in at(table, seat).get().html for seat in (0, 1)] == [True, False]
    assert [at(table, n).get("chat/delete/", message=number).status for n in (0, 1)] == [200, 404]
    for wrong in (number, "x", 10**30):
        at(table, 1).post("chat/delete/", message=wrong)
    assert "555 0199" in at(table, 1).get()
    at(table, 0).post("chat/delete/", htmx=False, message=number)
    assert Message.objects.get().text == ""
    assert fresh(table).game.revision > table.game.revision


def test_back_after_deleting_leads_to_the_chat(table, client):
    red, number = table.players[0].user, Message.objects.get().pk
    client.force_login(red)
    path = f"/games/{table.game.pk}/chat/delete/?message={number}"
    client.post(path, {"message": number})
    assert client.get(path).get("Location") == f"/games/{table.game.pk}/#chat"


def test_a_reported_message_stays_with_staff_until_the_account_goes(at, table, client):
    red, blue = (player.user for player in table.players)
    message = Message.objects.get()
    blocking.report(blue, red, "Rude", table.game, message)
    at(table, 0).post("chat/delete/", message=message.pk)
    client.force_login(member("Staff", is_staff=True))
    assert "555 0199" in client.get("/staff/reports/").text
    delete_account(red)
    assert Report.objects.get().deleted_text == ""


def test_its_writer_alone_exports_the_copy_that_staff_keep(table):
    red, blue = (player.user for player in table.players)
    message = Message.objects.get()
    for reason in ("Rude", "Spam"):
        Report.objects.create(reporter=blue, reported=red, message=message, reason=reason)
    chat.delete_message(table.game.pk, red, message.pk)
    own, other = ("".join(export_as_json(user)) for user in (red, blue))
    [kept] = json.loads(own)["account"]["deleted_messages_kept_for_staff"]
    assert (kept["chat"], kept["text"]) == (table.game.pk, "Call 555 0199")
    assert ("Rude" in own, "555 0199" in other) == (False, False)
