import json

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User
from games.engine import records
from games.engine.actions import BeginCombat, Resign
from games.history.records import record_of
from games.lobby import seating
from games.maps import built_in_maps
from games.models import Message
from games.models.setup import Setup
from games.play import chat, moves
from games.play.legal_moves import options
from games.players import export, tokens
from games.staff import repair
from games.store.table import load_tables
from tests.support.games import (
    act,
    fresh,
    make_user,
    past_setup,
    start_game,
    sweep_now,
    take_income,
)
from tests.support.mail import PASSWORD, delivered, member, without_mail_so_far

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada(client):
    user = member("Ada", time_zone="Europe/Oslo")
    client.force_login(user)
    return user


@pytest.fixture
def table(ada):
    table = past_setup(3, [ada, make_user("blue"), make_user("gold")])
    for player in table.players:
        chat.say(table.game.pk, player.user, f"Hello from {player.name}")
        chat.save_notes(table.game.pk, player.user, f"Plans of {player.name}")
    return without_mail_so_far(table)


def delete(client, proof=PASSWORD):
    return client.post("/accounts/delete/", {"proof": proof})


def test_the_export_holds_what_is_mine_and_no_secret(client, ada, table):
    seating.create_game(ada, Setup())
    token = tokens.make_token(ada, "My bot")
    text = b"".join(client.post("/accounts/export/").streaming_content).decode()
    data = json.loads(text)
    running, waiting = data["games"]
    assert (data["account"]["email"], data["account"]["time_zone"]) == (ada.email, "Europe/Oslo")
    assert data["account"]["api_tokens"][0]["name"] == "My bot"
    assert (running["notes"], running["my_messages"][0]["text"]) == (
        "Plans of Ada",
        "Hello from Ada",
    )
    record = records.read_record(running["record"], built_in_maps())
    assert records.final_state(record).islands == table.state.islands
    assert waiting["record"] is None
    for secret in (table.game.dice_secret, ada.password, token, "Plans of blue", "blue@"):
        assert secret not in text


def test_the_export_reads_games_in_batches_and_gives_the_records_of_single_downloads(
    ada, monkeypatch, django_assert_num_queries
):
    tables = [take_income(past_setup(users=[ada, make_user("blue")])) for _ in range(3)]
    table = act(tables[1], BeginCombat())
    moves.undo(table.game.pk, table.mover.user, table.game.seq)
    chat.say(table.game.pk, ada, "Oops")
    monkeypatch.setattr(export, "_GAMES_A_BATCH", 2)
    pieces = export.export_as_json(ada)
    account = next(pieces)
    with django_assert_num_queries(1 + 2 * 4):
        games = json.loads(account + "".join(pieces))["games"]
    assert [game["record"] for game in games] == [record_of(fresh(each)) for each in tables]
    assert [len(game["my_messages"]) for game in games] == [0, 1, 0]


def test_a_move_made_during_an_export_is_in_it_with_its_position(ada, table, monkeypatch):
    def after_a_move(games):
        act(table, Resign())
        return load_tables(games)

    monkeypatch.setattr(export, "load_tables", after_a_move)
    [game] = json.loads("".join(export.export_as_json(ada)))["games"]
    assert game["record"] == record_of(fresh(table))


def test_exports_are_rate_limited(client, ada):
    answers = [client.post("/accounts/export/") for _ in range(6)]
    assert [answer.status_code for answer in answers] == [200] * 5 + [429]
    assert "Try again in" in answers[-1].text
    assert 0 < int(answers[-1]["Retry-After"]) <= 3600


def test_deleting_takes_the_password(client, ada, table):
    assert "isn&#x27;t your password" in delete(client, "wrong").text
    assert fresh(table).names[0] == "Ada"


def test_an_account_without_a_password_gives_its_name(client):
    client.force_login(make_user("red", password="!"))
    assert delete(client, "blue").status_code == 200
    delete(client, "red")
    assert User.objects.get().deleted_at


def test_the_seat_is_resigned_and_blanked_and_the_others_play_on(client, table):
    delete(client)
    table = fresh(table)
    assert table.names == ["Former player", "blue", "gold"]
    assert (table.state.out, table.game.status, table.mover.name) == ((0,), "running", "blue")
    assert repair.differences(table.game.pk) == []
    assert [player.notes for player in table.players] == ["", "Plans of blue", "Plans of gold"]
    assert Message.objects.exclude(text="").count() == 2


def test_during_setup_the_seat_is_resigned_as_soon_as_setup_is_over(client, ada):
    table = start_game(3, [ada, make_user("blue"), make_user("gold")])
    delete(client)
    assert fresh(table).state.out == ()
    while sweep_now() or fresh(table).state.phase == "setup":
        table = fresh(table)
        if table.state.phase == "setup":
            act(table, options(table, table.mover)[0])
    assert fresh(table).state.out == (0,)


def test_nothing_personal_is_left_and_nothing_is_sent(client, ada, table):
    elsewhere = Client()
    elsewhere.force_login(ada)
    tokens.make_token(ada, "My bot")
    Client().post("/accounts/password/reset/", {"email": ada.email})
    delete(client)
    row = str(User.objects.filter(pk=ada.pk).values().get())
    assert not any(word in row for word in ("Ada", "ada@", "Oslo", ada.password))
    assert not EmailAddress.objects.exists()
    assert not ada.api_tokens.exists()
    assert get_user(client).is_anonymous
    assert get_user(elsewhere).is_anonymous
    assert delivered(ada.email) == []
    assert member("Ada").pk != ada.pk, "the name and address are free again"
