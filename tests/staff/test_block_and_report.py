import pytest

from games.engine.errors import Refusal
from games.lobby import invitations, seating
from games.models import Block, Message, Report
from games.models.setup import Setup
from games.play import chat
from tests.support.games import make_user, start_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def red(client):
    make_user("blue")
    client.force_login(user := make_user("red"))
    return user


@pytest.fixture
def about_a_message(red):
    game = start_game(is_public=False).game
    chat.say(game.pk, make_user("blue"), "Something rude")
    return f"/players/blue/report/?game={game.pk}&message={Message.objects.get().pk}"


def test_a_block_stops_invitations_until_it_is_lifted(client, red):
    blue = make_user("blue")
    game = seating.create_game(blue, Setup()).game
    client.get("/players/blue/block/")
    assert not Block.objects.exists()
    client.post("/players/blue/block/")
    assert "blue" in client.post("/players/blue/block/", follow=True).text
    with pytest.raises(Refusal):
        invitations.invite(game.pk, blue, "red")
    client.post("/players/blue/block/", {"unblock": ""})
    invitations.invite(game.pk, blue, "red")


@pytest.mark.parametrize("name", ["red", "nobody", "%00"])
def test_only_another_player_can_be_blocked_or_reported(client, red, name):
    client.post(f"/players/{name}/block/")
    client.post(f"/players/{name}/report/", {"reason": "Why"})
    assert Block.objects.count() == Report.objects.count() == 0


def test_a_report_reaches_staff_once_with_its_message(client, about_a_message):
    assert "Something rude" in client.get(about_a_message).text
    for _ in range(2):
        client.post(about_a_message, {"reason": "<i>Abuse</i>"})
    client.force_login(make_user("keeper", is_staff=True))
    page = client.get("/staff/reports/").text
    assert page.count("&lt;i&gt;Abuse") == page.count("Something rude") == 1
    client.post(f"/staff/reports/{Report.objects.get().pk}/act/", {"do": "close_report"})
    assert "No open reports" in client.get("/staff/reports/").text


def test_the_report_form_shows_no_chat_to_an_outsider(client, about_a_message):
    client.force_login(make_user("outsider"))
    assert client.get(about_a_message).status_code == 404


@pytest.mark.parametrize("tail", ["9" * 40, "x", "²"])
def test_a_bad_message_number_is_not_found(client, about_a_message, tail):
    assert client.get(about_a_message + tail).status_code == 404


def test_reports_are_rate_limited(client, red):
    for number in range(11):
        answer = client.post("/players/blue/report/", {"reason": f"Number {number}"})
    assert (answer.status_code, Report.objects.count()) == (429, 10)
