"""Handing a stand-in's seat to someone new."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from games.engine.actions import Resign
from games.history.logs import GameLog
from games.lobby import handovers
from games.models import Game, Status, Unrated
from games.play import chat
from games.play.clocks import timeouts
from games.play.game_names import name_of
from games.players import blocking, erasure
from games.staff import repair
from games.store.table_queries import chat_for
from tests.support.games import (
    act,
    fresh,
    pass_turn,
    past_setup,
    refused,
    run_out_of_time,
    sweep_now,
)
from tests.support.mail import member, without_mail_so_far

pytestmark = pytest.mark.django_db


@pytest.fixture
def people():
    return [member(name) for name in ("red", "blue", "gold")]


@pytest.fixture
def ada():
    return member("ada")


@pytest.fixture
def table(people, time_machine, mailed):
    """Private and rated. A stand-in has taken red's seat over, and it is blue's turn."""
    table = past_setup(3, people, is_public=False)
    chat.say(table.game.pk, people[0], "Back soon")
    chat.save_notes(table.game.pk, people[0], "My secret")
    table.game.players.filter(seat=0).update(misses_in_a_row=2)
    table = run_out_of_time(table, time_machine)
    sweep_now()
    table = fresh(table)
    assert (table.players[0].stood_in, table.state.seat) == (True, 1)
    return without_mail_so_far(table)


def agreed(table):
    """The link's key."""
    for player in table.players[1:]:
        game = handovers.agree(table.game.pk, player.user, 0).game
    return game.handover["key"]


def test_all_agree_and_a_newcomer_plays_on(as_, table, people, mailed):
    (red, blue, gold), path = people, f"/games/{table.game.pk}/"
    assert "Find a new player" in as_(blue).get(path).text
    page = as_(blue).post(f"{path}hand-over/", {"seat": 0}, follow=True).text
    assert ("waiting for gold" in page, "take-over" in page) == (True, False)
    mails = mailed()
    assert "take it back now" in mails["red"]
    assert "Everyone must agree" in mails["gold"]
    link = as_(gold).post(f"{path}hand-over/", {"seat": 0}, follow=True).context["link"]
    assert "get the link" in mailed()["blue"]
    assert link not in as_(red).get(f"{path}hand-over/").text

    phone = as_(None)
    assert "There is a seat for you" in phone.get(link).text
    page = phone.post(link, {"username": "Ada", "email": "ada@example.org"}, follow=True).text
    assert ("The seat is yours" in page, "My secret" in page) == (True, False)
    after = fresh(table)
    seat = after.players[0]
    assert (seat.name, seat.stood_in, seat.missed_turns) == ("Ada", False, 0)
    assert (after.state, after.game.unrated_because) == (table.state, Unrated.HANDED_OVER)
    mails = mailed()
    assert "handed it to someone new" in mails["red"]
    assert "Ada took over" in mails["gold"]
    assert "no longer have a seat" in as_(red).get(path).text
    assert "no longer on offer" in as_(None).get(link).text
    assert [each.name for each in as_(blue).get(path).context["remarks"]] == ["red"]


def test_the_newcomer_reads_only_the_chat_that_follows(as_, table, people, ada):
    game, blue = table.game, people[1]
    chat.say(game.pk, blue, "Red is ill")
    earlier = game.messages.latest("pk")
    handovers.take(game.pk, ada, agreed(table))
    chat.say(game.pk, blue, "Welcome aboard")
    for path in (f"/games/{game.pk}/", f"/games/{game.pk}/chat/"):
        for reader, sees_all in ((ada, False), (blue, True)):
            page = as_(reader).get(path).text
            assert "Welcome aboard" in page
            assert ("Red is ill" in page, "Back soon" in page) == (sees_all, sees_all)
    report = f"/players/blue/report/?game={game.pk}&message="
    assert as_(ada).get(f"{report}{earlier.pk}").status_code == 404
    assert as_(ada).get(f"{report}{game.messages.latest('pk').pk}").status_code == 200


@pytest.mark.parametrize("gone", ["the news of it", "the former player's account"])
def test_the_upgrade_hides_the_chat_from_before_an_earlier_handover(
    table, people, ada, time_machine, gone
):
    game, blue = table.game, people[1]
    chat.say(game.pk, blue, "Red is ill")
    handovers.take(game.pk, ada, agreed(table))
    time_machine.shift(timedelta(minutes=1))
    chat.say(game.pk, blue, "Welcome aboard")
    game.players.update(chat_after=0)
    if gone == "the news of it":
        game.players.update(seat_notices=[])
    else:
        erasure.delete_account(people[0])
    migration = import_module("games.migrations.0019_chat_after")
    then = MigrationLoader(None).project_state(("games", "0019_chat_after")).apps
    connection.check_constraints()  # PostgreSQL alters no table with checks still to come
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE games_player RENAME seat_notices TO tidings")
        migration.hide_earlier_chat(then, SimpleNamespace(connection=connection))
        connection.check_constraints()
        cursor.execute("ALTER TABLE games_player RENAME tidings TO seat_notices")
    assert [chat_for(player).count() for player in fresh(table).players] == [1, 3, 3]


def test_the_replay_names_whoever_had_the_seat_at_the_time(as_, table, people, ada):
    game_id = table.game.pk
    handovers.take(game_id, ada, agreed(table))
    pass_turn(pass_turn(pass_turn(fresh(table))))
    moves = as_(ada).get(f"/games/{game_id}/replay/").text
    assert ("red placed" in moves, "ada placed" in moves) == (True, False)
    assert "ada rolled" in moves
    log = GameLog(fresh(table))
    told = [log.narrator.at(entry.step).names[0] for entry in log.walk()]
    assert told == ["red"] * table.game.seq + ["ada"] * (len(told) - table.game.seq)


def test_the_newcomer_can_win_and_nobody_is_rated(table, people, ada):
    handovers.take(table.game.pk, ada, agreed(table))
    erasure.delete_account(people[0])
    for user in people[1:]:
        table = act(table, Resign(), user=user)
    assert (table.game.status, table.game.rated) == (Status.FINISHED, False)
    assert [each.place for each in fresh(table).players] == [1, 3, 2]
    assert repair.differences(table.game.pk) == []


def test_on_the_seats_own_turn_the_newcomer_gets_a_whole_clock(table, ada, mailed):
    key = agreed(table)
    table = pass_turn(pass_turn(table))
    game = handovers.take(table.game.pk, ada, key).game
    sweep_now()
    assert (fresh(table).game.seq, game.autopilot) == (table.game.seq, "")
    assert game.deadline > timezone.now() + game.turn_time
    assert "ada" in mailed()


@pytest.mark.parametrize("end", ["not all agreed", "refused", "taken back", "used"])
def test_the_link_works_only_while_all_agree(table, people, ada, end):
    game_id, (red, blue, gold) = table.game.pk, people
    key = handovers.agree(game_id, blue, 0).game.handover["key"]
    if end != "not all agreed":
        handovers.agree(game_id, gold, 0)
    if end == "refused":
        handovers.refuse(game_id, gold)
    elif end == "taken back":
        timeouts.take_seat_back(game_id, red)
    elif end == "used":
        handovers.take(game_id, member("bob"), key)
    for tried in (key, ""):
        with pytest.raises(Game.DoesNotExist):
            handovers.take(game_id, ada, tried)
    assert fresh(table).game.rated == (end != "used")


def test_who_has_no_say_and_who_cannot_take_it(table, people, ada):
    game_id, (red, blue, gold) = table.game.pk, people
    with refused("No stand-in has that seat"):
        handovers.agree(game_id, blue, 2)
    with refused("Take your own seat back"):
        handovers.agree(game_id, red, 0)
    key = agreed(table)
    assert agreed(table) == key
    with refused("a seat in this game already"):
        handovers.take(game_id, blue, key)
    blocking.block(gold, ada)
    with refused("can't join"):
        handovers.take(game_id, ada, key)


def test_my_games_asks_for_an_answer_and_then_names_the_lost_game(as_, table, people, ada):
    red, blue, gold = people
    handovers.agree(table.game.pk, blue, 0)
    assert 'badge warning">A new player is proposed' in as_(gold).get("/games/").text
    assert 'badge">A new player is proposed' in as_(blue).get("/games/").text
    handovers.take(table.game.pk, ada, key=agreed(table))
    assert "is proposed" not in as_(gold).get("/games/").text
    assert f"<b>{name_of(table.game)}:</b>" in as_(red).get("/games/").text
