"""An organiser who sets a table up and takes no seat, and the invitations to it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from clubs import members, tables
from games.engine.actions import Resign
from games.lobby import invitations, seating
from games.lobby.lists import my_games
from games.models import Game
from games.models.setup import Setup
from games.play.legal_moves import options
from games.players import blocking
from games.staff import actions
from games.store.table import load_table
from tests.support.clubs import browser_of, club_of
from tests.support.games import act, all_have_played, make_user, refused, sweep_now
from tests.support.mail import delivered

pytestmark = pytest.mark.django_db


@pytest.fixture
def cast():
    return club_of("ada", "bob", "cleo")


@pytest.fixture
def game(cast):
    club, ada, bob, cleo = cast
    return tables.open_table(club.pk, ada, Setup(), [bob, cleo])


@pytest.fixture
def mail_to_ada(time_machine):
    def wait(span=timedelta(minutes=5)):
        time_machine.shift(span)
        sweep_now()
        return " ".join(" ".join(each.body for each in delivered("ada@example.org")).split())

    time_machine.move_to(timezone.now())
    return wait


def start(game, *players):
    for user in players:
        seating.join(game.pk, user)
    return load_table(game.pk)


def test_she_hears_of_a_decline_and_of_a_seat_given_up(cast, game, mail_to_ada):
    _, _, bob, cleo = cast
    invitations.decline(game.pk, bob)
    assert "bob declined" in mail_to_ada()
    seating.join(game.pk, cleo)
    assert mail_to_ada() == ""
    seating.leave(game.pk, cleo)
    assert "2 seats are free" in mail_to_ada()


def test_she_hears_of_the_start_and_the_result_and_finds_it_in_her_games(cast, game, mail_to_ada):
    _, ada, bob, cleo = cast
    assert [each.game for each in my_games(ada).gathering] == [game]
    assert "/join/" not in browser_of(ada).get("/games/").text
    table = start(game, bob, cleo)
    assert "has started" in mail_to_ada()
    assert [each.game for each in my_games(ada).running] == [game]
    while table.state.phase == "setup":
        table = act(table, options(table, table.mover)[0])
    act(all_have_played(table), Resign(), user=cleo)
    assert "bob won" in mail_to_ada()
    assert [each.game for each in my_games(ada).ended] == [game]
    assert "bob won" in browser_of(ada).get("/games/").text


def test_she_hears_that_it_was_called_off(cast, game, mail_to_ada):
    start(game, *cast[2:])
    actions.abandon_game(make_user("root", is_staff=True), game.pk, "Broken")
    assert "no winner" in mail_to_ada()


def test_she_hears_that_it_never_filled(game, mail_to_ada):
    assert "still free after" in mail_to_ada(timedelta(days=31))


def test_not_of_her_own_cancelling_nor_once_she_has_left(cast, game, mail_to_ada):
    club, ada, bob, cleo = cast
    seating.cancel(game.pk, ada)
    assert mail_to_ada() == ""
    other = tables.open_table(club.pk, ada, Setup(), [bob, cleo])
    start(other, bob, cleo)
    members.leave(club.pk, ada)
    assert (mail_to_ada(), my_games(ada).running) == ("", [])


def test_a_tournaments_games_are_not_her_tables(cast, game, mail_to_ada):
    _, ada, bob, cleo = cast
    Game.objects.update(group="tournament:1")
    start(game, bob, cleo)
    assert (mail_to_ada(), my_games(ada).running) == ("", [])


def test_every_table_brings_its_invitation_but_asking_again_has_an_end(cast):
    club, ada, bob, cleo = cast
    for _ in range(11):
        game = tables.open_table(club.pk, ada, Setup(), [bob, cleo])
    assert len(delivered(bob.email)) == 11
    mails = []
    for _ in range(4):
        invitations.decline(game.pk, bob)
        invitations.invite(game.pk, ada, "bob")
        mails.append(len(delivered(bob.email)))
    assert mails == [1, 1, 0, 0]


def test_she_cannot_invite_someone_who_blocked_her(cast):
    club, ada, bob, cleo = cast
    blocking.block(bob, ada)
    with refused("You can't invite bob"):
        tables.open_table(club.pk, ada, Setup(), [bob, cleo])


def test_an_invitation_to_an_empty_table_names_its_club(game):
    [mail] = delivered("bob@example.org")
    assert ("Tuesday Tides" in mail.body, "Your game" in mail.subject) == (True, False)
