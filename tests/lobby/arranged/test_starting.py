"""Starting a game for others, and taking someone out of it."""

import pytest

from accounts.models import MailTopic, User
from games.lobby import arranged as lobby_arranged
from games.lobby import seating
from games.models import Cause, Game, Notice, Status
from games.play.legal_moves import options
from games.players import erasure
from tests.support.arranged import arranged, under_way
from tests.support.endings import is_over, play_until
from tests.support.games import act, fresh, make_user, refused, told
from tests.support.history import client_of


def test_it_starts_in_the_given_order_and_only_later_turns_call_anyone():
    table = arranged(3, names=("gold", "red", "blue"))
    assert (table.game.status, table.names) == (Status.RUNNING, ["gold", "red", "blue"])
    assert table.game.rated
    assert not Notice.objects.exists()
    table = act(table, options(table, table.mover)[0])
    assert told(table, MailTopic.TURN) == [table.mover.name]


@pytest.mark.parametrize(
    ("chosen", "called"),
    [
        ({"mail_choices": {"start": "never"}}, True),
        ({"mail_choices": {"start": "digest"}}, True),
        ({"quiet_topics": {"push": ["start"]}}, True),
        ({"mail_choices": {"start": "digest", "turn": "digest"}}, False),
    ],
)
def test_whoever_would_not_hear_of_the_start_is_called_to_the_first_turn(chosen, called):
    User.objects.update(**chosen)
    table = arranged()
    assert told(table, MailTopic.TURN) == [table.mover.name] * called


def test_a_repeat_gives_the_same_game_even_at_the_limit_and_another_is_refused(monkeypatch):
    monkeypatch.setattr(seating, "MAX_GAMES_A_USER", 1)
    assert arranged(game_id="first").game == arranged(game_id="first").game
    red, gold = make_user("red").pk, make_user("gold").pk
    assert lobby_arranged.room_for([red, gold]) == {red: 0, gold: 1}
    with refused("red is in 1 game,"):
        arranged(names=("gold", "red"))
    with refused("2 different people"):
        arranged(names=("gold", "gold"))


def test_a_closed_account_holds_nobody_up(clock):
    make_user("gone", is_active=False)
    table = play_until(is_over, arranged(names=("gone", "red")), clock)
    seats = table.game.players.order_by("seat")
    assert [(each.place, each.left_order is not None) for each in seats] == [(2, True), (1, False)]


def test_leavers_are_placed_by_order_of_leaving_even_during_setup(clock):
    table, other = arranged(4), under_way(names=("gold", "red"))
    for name in ("gold", "gold", "red"):
        lobby_arranged.withdraw(make_user(name), Game.objects.filter(pk=table.game.pk))
    erasure.delete_account(make_user("blue"))
    table = play_until(is_over, table, clock)
    assert [each.place for each in table.players] == [3, 2, 4, 1]
    assert [each.out_because for each in table.players[:2]] == [
        Cause.WITHDRAWAL,
        Cause.ACCOUNT_CLOSED,
    ]
    assert (
        "red withdrew from the game."
        in client_of("green").get(f"/games/{table.game.pk}/replay/").text
    )
    assert not fresh(other).game.is_over


def test_pages_name_what_it_is_part_of_as_text():
    game, client = arranged().game, client_of("red")
    pages = f"/games/{game.pk}/", "/games/"
    assert all('"/the-cup/">Hush &lt;b&gt;cup' in client.get(page).text for page in pages)
    lobby_arranged.relabel("cup", "Plate", "/plate/")
    assert all('"/plate/">Plate<' in client.get(page).text for page in pages)
