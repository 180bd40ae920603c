import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User
from games.models import Game, Message, Piece, Player, StaffAction
from games.play import chat
from games.staff import repair
from tests.support.games import fresh, make_user, pass_turn, past_setup, sweep_now
from tests.support.mail import delivered, without_mail_so_far


@pytest.fixture
def table(staff):
    return without_mail_so_far(past_setup(3, title="Rude title"))


def on_game(client, table, deed, **fields):
    return client.post(f"/staff/games/{table.game.pk}/act/", {"do": deed, **fields}, follow=True)


def on_player(client, name, deed):
    pk = User.objects.get(username=name).pk
    return client.post(f"/staff/players/{pk}/act/", {"do": deed}, follow=True)


def logged():
    return list(StaffAction.objects.order_by("pk").values_list("kind", "detail"))


def test_a_deadline_is_extended_once_per_click_and_the_sweep_honours_it(staff, table, time_machine):
    clock = staff.get(f"/staff/games/{table.game.pk}/").context["clock"]
    for _ in range(2):
        on_game(staff, table, "extend_deadline", hours=24, clock=clock, reason="In hospital")
    time_machine.move_to(table.game.deadline + timedelta(hours=23), tick=False)
    sweep_now()
    assert fresh(table).game.deadline == table.game.deadline + timedelta(hours=24)
    assert logged() == [("extend_deadline", "By 24 h")]
    assert "In hospital" in staff.get("/staff/log/").text


@pytest.mark.parametrize(
    "form",
    [
        {"deed": "extend_deadline"},
        {"deed": "extend_deadline", "hours": -1},
        {"deed": "extend_deadline", "hours": 10**30},
        {"deed": "abandon_game", "reason": "x" * 1001},
        {"deed": "abandon_game", "reason": "\x00"},
        {"deed": "suspend"},
    ],
)
def test_a_bad_request_is_explained_and_does_nothing(staff, table, form):
    assert 'class="notice error"' in on_game(staff, table, **form).text
    assert fresh(table).game.revision == table.game.revision
    assert logged() == []


def test_damaged_rows_are_shown_and_rebuilt(staff, table):
    table = pass_turn(table)
    Piece.objects.all().delete()
    Player.objects.update(wood=99)
    assert "disagree" in staff.get(f"/staff/games/{table.game.pk}/").text
    assert "disagree" not in on_game(staff, table, "rebuild_game").text
    assert fresh(table).state == table.state
    assert logged() == [("rebuild_game", "")]


def test_a_damaged_log_is_not_written_over_the_rows(staff, table):
    table.game.actions.update(changes={"islands": 7})
    assert "log itself is damaged" in on_game(staff, table, "rebuild_game").text
    assert fresh(table).state == table.state
    assert logged() == []


def test_an_abandoned_game_keeps_its_position_and_its_players_are_told(staff, table):
    on_game(staff, table, "abandon_game")
    assert "over already" in on_game(staff, table, "abandon_game").text
    assert fresh(table).game.status == "abandoned"
    assert repair.differences(table.game.pk) == []
    assert [mail.subject for mail in delivered()] == ["[Game over] Rude title"] * 3
    assert logged() == [("abandon_game", "")]


def test_a_game_that_cannot_be_read_can_still_be_abandoned(staff, table):
    Game.objects.update(house_rules=["damaged"])
    assert "can&#x27;t be read" in on_game(staff, table, "abandon_game").text
    assert Game.objects.values_list("status", "due_at").get() == ("abandoned", None)


def test_a_message_and_a_title_are_removed_and_kept_in_the_log(staff, table):
    table = chat.say(table.game.pk, table.mover.user, "Rude words")
    on_game(staff, table, "remove_message", target=Message.objects.get().pk)
    assert fresh(table).game.revision > table.game.revision
    on_game(staff, table, "remove_title")
    assert (Message.objects.get().text, fresh(table).game.title) == ("", "")
    assert logged() == [("remove_message", "Rude words"), ("remove_title", "Rude title")]


def test_a_removed_name_is_replaced_by_one_the_player_chooses(staff, table, client):
    client.force_login(table.mover.user)
    on_player(staff, "red", "remove_name")
    assert fresh(table).names[0].startswith("unnamed-")
    form = {"time_zone": "UTC", "sleep_from": 0, "sleep_hours": 0, "mail_delay_minutes": 2}
    for name in ("BLUE", "Guest", "Scarlet", "Again"):
        client.post("/accounts/settings/", {**form, "new_name": name})
    assert fresh(table).names[0] == "Scarlet"
    assert logged() == [("remove_name", "red")]


def test_a_suspended_account_is_signed_out_and_has_left_its_games(staff, table, client):
    client.force_login(table.mover.user)
    on_player(staff, "red", "suspend")
    assert get_user(client).is_anonymous
    assert (fresh(table).state.out, fresh(table).mover.name) == ((0,), "blue")
    on_player(staff, "red", "reinstate")
    assert get_user(client).is_anonymous
    assert User.objects.get(username="red").is_active
    assert logged() == [("suspend", ""), ("reinstate", "")]


@pytest.mark.parametrize("name", ["keeper", "root"])
def test_staff_cannot_suspend_staff(staff, name):
    make_user("root", is_superuser=True)
    on_player(staff, name, "suspend")
    assert not User.objects.filter(is_active=False).exists()


def test_a_sign_up_link_opens_the_door(staff, settings):
    settings.SIGN_UP = "invitation"
    page = staff.post("/staff/sign-up-link/", follow=True).text
    link = re.search(r"/accounts/invited/[^/]+/", page)[0]
    assert 'name="password1"' in Client().get(link, follow=True).text
    assert logged() == [("sign_up_link", "")]


def test_players_and_visitors_can_do_none_of_it(table, client):
    assert on_game(client, table, "abandon_game").request["PATH_INFO"] == "/accounts/login/"
    client.force_login(table.mover.user)
    assert on_game(client, table, "abandon_game").status_code == 403
    assert on_player(client, "blue", "suspend").status_code == 403
    assert logged() == []
