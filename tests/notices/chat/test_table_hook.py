"""A table's hook to its group's channel."""

from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from accounts.models import AccountMail
from games.engine.actions import Attack, Resign
from games.engine.cards import cards
from games.engine.records import replay
from games.lobby import hosting, invitations, seating
from games.models import Actor, Game, Target
from games.models.setup import Setup
from games.notices.chat import table_posts
from games.play import chat, moves, offers, votes
from games.players.erasure import delete_account
from games.store.locking import locked
from tests.support.channels import deliver_all
from tests.support.games import (
    act,
    all_have_played,
    fresh,
    make_user,
    pass_turn,
    past_setup,
    recorded_game,
    sample_record,
)
from tests.support.history import client_of

pytestmark = pytest.mark.django_db


def send(table, name, **fields):
    return client_of(name).post(f"/games/{table.game.pk}/channel/", fields, follow=True)


@pytest.fixture
def connect(chat_service):
    def by(table, name="blue", channel="s3cret"):
        return send(table, name, url=chat_service.url(channel)).text

    return by


@pytest.fixture
def heard(chat_service):
    """The lines posted since it was last asked, without titles, links and tests."""

    def lines():
        deliver_all()
        texts, chat_service.posts = chat_service.texts("s3cret"), []
        return [line for text in texts if "It works" not in text for line in text.split("\n")[1:-1]]

    return lines


def test_it_tells_each_turn_once_and_nothing_private(connect, heard, chat_service):
    table = past_setup(is_public=False)
    game, red = table.game, make_user("red")
    connect(table)
    seating.share(game.pk, red)
    deliver_all()
    assert chat_service.texts("s3cret")[-1].endswith(f"/games/{game.pk}/")
    assert heard() == ["It is red’s turn, in round 1."]
    chat.say(game.pk, red, "Psst")
    offers.make(game.pk, red, cards(wood=1), cards(ore=1))
    assert heard() == []
    pass_turn(table)
    assert heard() == ["It is blue’s turn, in round 1."]
    for player in table.players:
        votes.vote_to_pause(game.pk, player.user)
    assert heard() == []
    votes.resume(game.pk, red)
    assert heard() == ["It is blue’s turn, in round 1."]


def test_it_tells_every_conquest_and_the_result(connect, heard, monkeypatch):
    told = []
    table = recorded_game("conquest", upto=2)
    connect(table)
    steps = iter(list(replay(sample_record("conquest")))[2:])
    while not table.game.is_over:
        with locked(table.game.pk) as table:
            for step in steps:
                dice = mock.Mock(side_effect=step.dice, drawn=step.dice)
                monkeypatch.setattr(moves, "SecretDice", lambda *_, dice=dice: dice)
                moves.perform(table, table.players[step.seat], step.action, Actor.PLAYER)
                if isinstance(step.action, Attack) or table.game.is_over:
                    break
            else:
                pytest.fail("The record ended before the game did.")
        told += heard()
    events = [event for entry in table.game.actions.all() for event in entry.events]
    won = [event for event in events if event["kind"] == "attacked" and event["won"]]
    assert len([line for line in told if " took " in line]) == len(won) > 0
    assert any("won by filling the map with bases" in line for line in told[-2:])
    assert Target.objects.get().told_revision is None


def test_after_an_outage_it_tells_what_happened_but_no_old_turn(
    connect, heard, chat_service, time_machine
):
    table = all_have_played(past_setup(3))
    connect(table)
    chat_service.answers["s3cret"] = 503
    for move in (pass_turn, lambda table: act(table, Resign())):
        heard()
        move(table)
    heard()
    chat_service.answers.clear()
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    assert heard() == ["blue resigned.", "It is gold’s turn, in round 1."]
    act(table, Resign())
    assert heard() == [
        "gold resigned.",
        "red won as the only player left, in round 1.",
        "1st red, 2nd gold, 3rd blue.",
    ]


def test_who_may_see_and_change_it(connect, chat_service):
    table = past_setup(3)
    path = f"/games/{table.game.pk}/channel/"
    assert send(table, "watcher", url=chat_service.url("x")).status_code == 404
    connect(table)
    hook = Target.objects.get()
    assert (
        "blue connected a group channel" in client_of("gold").get(f"/games/{table.game.pk}/").text
    )
    assert "Connected by blue" in client_of("gold").get(path).text
    assert not [name for name in table.names if "s3cret" in client_of(name).get(path).text]
    for fields in ({"do": "remove", "hook": hook.pk}, {"do": "test"}, {"url": hook.address}):
        assert "Only blue and the host" in send(table, "gold", **fields).text
    assert chat_service.calls == 1
    connect(table, "red", "other")
    assert "we kept that one" in send(table, "red", do="remove", hook=hook.pk).text
    send(table, "red", do="remove", hook=Target.objects.get().pk)
    assert not Target.objects.exists()
    connect(table)
    assert "disconnected" not in client_of("gold").get(f"/games/{table.game.pk}/").text


def test_a_dead_channel_is_told_to_its_owner_and_anyone_may_replace_it(
    connect, heard, chat_service
):
    table = past_setup(3)
    connect(table)
    chat_service.answers["s3cret"] = 404
    heard()
    pass_turn(table)
    heard()
    mail = AccountMail.objects.get()
    assert (mail.address, chat_service.failures) == ("blue@example.com", 1)
    assert f"/games/{table.game.pk}/channel/" in mail.text.replace("%2F", "/")
    assert "is connected. Look" in connect(table, "gold", "other")


def test_it_goes_with_its_owners_seat(connect, heard):
    red, blue = make_user("red"), make_user("blue")
    game = seating.create_game(red, Setup(seats=3)).game
    table = seating.join(game.pk, blue, game.invite_key)
    connect(table)
    hosting.unseat(game.pk, red, table.player_of(blue.pk).pk)
    for name in ("gold", "green"):
        seating.join(game.pk, make_user(name), fresh(table).game.invite_key)
    assert fresh(table).has_started
    assert (heard(), Target.objects.count()) == ([], 0)


def test_a_rematch_keeps_it_and_erasure_ends_it(connect, heard):
    table = past_setup()
    connect(table)
    act(table, Resign())
    heard()
    rematch = invitations.rematch(table.game.pk, make_user("red")).game
    assert heard() == ["A rematch is waiting for its players."]
    invitations.rematch(table.game.pk, make_user("blue"))
    (line,) = heard()
    assert line.endswith("turn to place a castle.")
    assert rematch.targets.get().added_by.username == "blue"
    delete_account(make_user("blue"))
    assert (heard(), Target.objects.count()) == ([], 0)


def test_an_unreadable_game_holds_up_no_other_and_idling_is_one_query(
    connect, heard, django_assert_num_queries
):
    broken, sound = past_setup(), past_setup()
    connect(broken, channel="other")
    connect(sound)
    Game.objects.filter(pk=broken.game.pk).update(opening="{")
    assert heard() == ["It is red’s turn, in round 1."]
    with django_assert_num_queries(1):
        table_posts.queue_posts()
