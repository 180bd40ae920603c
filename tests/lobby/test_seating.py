from datetime import timedelta
from unittest import mock

import pytest

from games.engine.actions import Resign
from games.engine.board_format import read_board
from games.engine.rules import read_rules
from games.history.playing_on import play_on
from games.lobby import invitations, seating
from games.lobby.seating import create_game, join
from games.models import Game
from games.models.setup import Setup
from games.staff import repair
from games.store.access import may_see
from games.store.log import position_at
from tests.play.conftest import clock  # noqa: F401
from tests.support.games import (
    act,
    fresh,
    make_user,
    past_setup,
    recorded_game,
    refused,
    start_game,
    sweep_now,
    told,
)
from tests.support.positions import map_data


@pytest.fixture
def cast():
    return [make_user(name) for name in ("red", "blue", "gold")]


def test_a_game_starts_when_full_with_seats_drawn_at_random(cast):
    red, blue, gold = cast
    openers = set()
    for _ in range(40):
        table = join(create_game(red, Setup()).game.pk, blue)
        assert fresh(table).names == table.names
        openers.add(table.names[0])
    assert (openers, table.game.status, table.game.phase) == ({"red", "blue"}, "running", "setup")
    with refused("already started"):
        join(table.game.pk, gold)
    with refused("already started"):
        seating.leave(table.game.pk, red)


def test_joining_twice_takes_one_seat(cast):
    assert join(create_game(cast[0], Setup()).game.pk, cast[0]).names == ["red"]


def test_only_the_creator_cancels_and_the_others_are_told(cast):
    red, blue, _ = cast
    table = join(create_game(red, Setup(seats=3)).game.pk, blue)
    with refused("Only the host"):
        seating.cancel(table.game.pk, blue)
    assert seating.cancel(table.game.pk, red).game.ending == "cancelled"
    assert told(table, "end") == ["blue"]


def test_the_last_person_to_leave_closes_the_game(cast):
    table = create_game(cast[0], Setup(seats=3, bots=("easy",)))
    assert seating.leave(table.game.pk, cast[0]).game.ending == "cancelled"


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"seats": 5}, "2 to 4 players"),
        ({"bots": ("easy", "easy")}, "One seat is yours"),
        ({"bots": ("random",)}, "easy, normal, hard"),
        ({"turn_time": timedelta(seconds=119)}, "2 minutes to 7 days"),
        ({"turn_time": timedelta(days=8)}, "2 minutes to 7 days"),
        ({"title": "x" * 61}, "at most 60"),
    ],
)
def test_a_setup_out_of_bounds_is_refused(cast, setup, reason):
    with refused(reason):
        create_game(cast[0], Setup(**setup))


def test_a_user_is_in_a_limited_number_of_games(cast):
    red, blue, _ = cast
    assert seating.MAX_GAMES_A_USER == 200
    with mock.patch.object(seating, "MAX_GAMES_A_USER", 2):
        running, other = past_setup(), create_game(blue, Setup())
        create_game(red, Setup())
        with refused("the most at one time"):
            create_game(red, Setup())
        with refused("the most at one time"):
            join(other.game.pk, red)
        act(running, Resign())
        assert join(other.game.pk, red).has_started


def test_which_games_are_rated(cast):
    guest = make_user("guest", is_guest=True)
    uploaded = read_board({**map_data("ab bc cd", ["ad"]), "id": "known-world"})
    assert start_game(rules=read_rules({"round_limit": 9})).game.rated
    assert not start_game(rules=read_rules({"costs": {"boat": {"ore": 1}}})).game.rated
    assert not start_game(3, bots=("hard",)).game.rated
    assert not start_game(board=uploaded).game.rated
    assert not start_game(users=[cast[0], guest]).game.rated


def test_a_game_by_invitation_takes_the_link_or_an_invitation(cast):
    red, blue, gold = cast
    game = create_game(red, Setup(seats=3, is_public=False)).game
    for key in ("", "wrong", "ü"):
        with pytest.raises(Game.DoesNotExist):
            join(game.pk, blue, key)
    invitations.invite(game.pk, red, " BLUE ")
    join(game.pk, blue)
    table = join(game.pk, gold, game.invite_key)
    assert not may_see(table, None, game.invite_key)
    key = seating.share(game.pk, gold).game.share_key
    assert may_see(fresh(table), None, key)
    assert not may_see(seating.share(game.pk, red, shared=False), None, key)


def test_invitations_cannot_flood_someone(cast):
    red, blue, _ = cast
    tables = [create_game(red, Setup()) for _ in range(5)]
    for table in tables:
        invitations.invite(table.game.pk, red, "blue")
    with refused("invited already"):
        invitations.invite(table.game.pk, red, "blue")
    with refused("Nobody here is called “bleu”"):
        invitations.invite(table.game.pk, red, "bleu")
    assert (blue.invitations.count(), blue.notices.count()) == (5, 3)


def test_a_rematch_is_one_click_for_each_player(cast):
    red, blue, _ = cast
    old = past_setup(title="Friday", turn_time=timedelta(hours=3))
    with refused("until this game is over"):
        invitations.rematch(old.game.pk, red)
    act(old, Resign())
    new = invitations.rematch(old.game.pk, red)
    assert told(new, "invitation") == ["blue"]
    assert invitations.rematch(old.game.pk, red).game == new.game
    game = invitations.rematch(old.game.pk, blue).game
    assert (game, game.status, game.title) == (new.game, "running", "Friday")
    assert (game.turn_time, game.is_public) == (timedelta(hours=3), False)


def test_playing_on_copies_the_game_so_far_and_claims_no_dice_check(cast):
    source = recorded_game("four-players-elimination").game
    table = play_on(cast[0], source, 150, 2, "easy")
    assert fresh(table).state == position_at(source, 150)
    assert (table.game.rated, table.game.dice_hash) == (False, None)
    assert table.names == ["Easy bot 1", "Easy bot 2", "red", "Easy bot 3"]
    sweep_now()
    assert repair.differences(table.game.pk) == []
    with refused("over at that point"):
        play_on(cast[0], source, source.seq, 2, "easy")
