"""A club's tables, results, maps and channel."""

import pytest

from clubs import club_changes, members
from clubs.results import results_of
from games.editions import changes as editions
from games.engine.actions import Resign
from games.history import playing_on
from games.lobby import invitations
from games.models import Game, GeneralNotice, Status, Target
from games.play.legal_moves import options
from tests.support.channels import deliver_all
from tests.support.clubs import browser_of, club_of, played_in, table_in
from tests.support.editions import CSV
from tests.support.games import act, fresh
from tests.support.mail import member
from tests.support.tournaments import open_tournament

pytestmark = pytest.mark.django_db


def open_table(club, user, *players, **fields):
    form = {"seats": 2, "turn_minutes": 2880, "players": [each.pk for each in players], **fields}
    return browser_of(user).post(f"/clubs/{club.pk}/table/", form, follow=True)


def seated(game):
    return {player.name for player in game.players.all()}


def test_an_organiser_sets_up_a_table_for_others_who_accept():
    club, ada, bob, cleo, dara = club_of("ada", "bob", "cleo", "dara")
    assert open_table(club, ada, bob, cleo).status_code == 200
    game = Game.objects.get()
    assert seated(game) == set()
    assert "ada invites you" in browser_of(bob).get("/games/").text
    pages = (browser_of(user).get(f"/clubs/{club.pk}/").text for user in (ada, bob, dara))
    assert [f"/games/{game.pk}/join/" in page for page in pages] == [False, True, False]
    for user in (dara, bob, cleo):
        browser_of(user).post(f"/games/{game.pk}/join/")
    assert (seated(game), Game.objects.get().status) == ({"bob", "cleo"}, Status.RUNNING)
    listed = (browser_of(user).get("/games/").text for user in (ada, dara))
    assert [page.count(f'href="/games/{game.pk}/"') for page in listed] == [1, 0]
    assert browser_of(ada).get(f"/games/{game.pk}/").status_code == 200


def test_an_organiser_who_has_used_the_days_invitations_can_still_set_up_tables():
    club, ada, bob, cleo = club_of("ada", "bob", "cleo")
    for _ in range(invitations.INVITATIONS_LIMIT.times):
        invitations.INVITATIONS_LIMIT.spend(ada.pk)
    open_table(club, ada, bob, cleo)
    assert Game.objects.get().invitations.count() == 2


def test_a_member_sits_at_their_own_table_and_it_has_no_bot_and_is_never_public():
    club, ada, bob = club_of("ada", "bob")
    open_table(club, bob, ada, access="open", player_2="easy")
    game = Game.objects.get()
    assert (seated(game), game.is_public, game.invitations.count()) == ({"bob"}, False, 0)
    assert f"/games/{game.pk}/join/" in browser_of(ada).get(f"/clubs/{club.pk}/").text


def test_a_table_with_the_wrong_players_is_not_made():
    club, ada, bob, cleo = club_of("ada", "bob", "cleo")
    assert "3 players, yourself included, for 2 seats" in open_table(club, ada, ada, bob, cleo).text
    assert "no longer in the club" in open_table(club, ada, member("stranger")).text
    assert not Game.objects.exists()


def test_whoever_goes_loses_their_open_seats_but_plays_on():
    club, ada, bob, cleo = club_of("ada", "bob", "cleo")
    running, waiting = table_in(club, bob, cleo), table_in(club, bob, cleo, seats=3)
    members.remove(club.pk, ada, bob.pk)
    browser_of(bob).post(f"/games/{waiting.game.pk}/join/", {"key": waiting.game.invite_key})
    assert (seated(running.game), seated(waiting.game)) == ({"bob", "cleo"}, {"cleo"})
    hosted = open_table(club, ada, cleo).context["game"]
    members.leave(club.pk, ada)
    assert Game.objects.get(pk=hosted.pk).creator == cleo
    assert fresh(waiting).game.status == Status.OPEN


def test_results_rank_by_wins_then_record_and_count_only_this_club(django_assert_num_queries):
    club, ada, bob, cleo, dara = club_of("ada", "bob", "cleo", "dara")
    played_in(club, bob, ada, cleo)
    played_in(club, cleo, ada)
    played_in(club, dara, ada)
    table_in(club, ada, bob)
    other, eve = club_of("eve", listed=True)
    members.join(other.pk, ada)
    played_in(other, ada, eve)
    members.leave(club.pk, dara)
    with django_assert_num_queries(2):
        lines = [tuple(line) for line in results_of(club)]
    assert lines == [(1, bob.pk, 1, 1, 2, 0), (2, cleo.pk, 2, 1, 1, 2), (3, ada.pk, 3, 0, 1, 3)]
    assert len(browser_of(bob).get(f"/clubs/{club.pk}/history/").context["games"]) == 3


@pytest.mark.parametrize(
    ("rules", "names", "played", "figures"),
    [
        (3, ("ada", "bob"), ("ada",), []),
        (3, ("ada", "bob", "cleo"), ("ada", "bob"), [(1, 1, 1, 0), (1, 0, 0, 1)]),
        (2, ("ada", "bob"), (), [(1, 1, 1, 0), (1, 0, 0, 1)]),
    ],
)
def test_results_count_only_those_who_played(rules, names, played, figures):
    club, *users = club_of(*names)
    table = table_in(club, *users)
    Game.objects.update(rating_rules=rules)
    while table.state.phase == "setup":
        table = act(table, options(table, table.mover)[0])
    table.game.players.filter(user__username__in=played).update(has_acted=True)
    for user in users[:0:-1]:
        table = act(table, Resign(), user=user)
    assert [line[2:] for line in results_of(club)] == figures


def test_a_shared_map_is_for_members_for_as_long_as_its_owner_is_one():
    club, ada, bob, cleo = club_of("ada", "bob", "cleo")
    upload, path = editions.upload(bob, CSV, "Strait"), f"/clubs/{club.pk}/maps/"
    refused = browser_of(cleo).post(path, {"do": "share", "target": upload.pk}, follow=True)
    assert "no longer there" in refused.text
    browser_of(bob).post(path, {"do": "share", "target": upload.pk})
    refused = browser_of(cleo).post(path, {"do": "unshare", "target": upload.pk}, follow=True)
    assert ("Only its owner" in refused.text, "Strait" in refused.text) == (True, True)
    open_table(club, cleo, map=upload.pk)
    assert Game.objects.get().map == upload.copy
    assert browser_of(member("stranger")).get(f"/editions/{upload.pk}/").status_code == 404
    members.leave(club.pk, bob)
    assert browser_of(ada).get(f"/editions/{upload.pk}/").status_code == 404


def test_the_channel_hears_of_the_club_until_whoever_connected_it_leaves(chat_service):
    club, ada, bob = club_of("ada", "bob", name="@everyone")
    browser_of(ada).post(f"/clubs/{club.pk}/channel/", {"url": chat_service.url("club")})
    members.join(club.pk, member("cleo"), club.invite_key)
    played_in(club, bob, ada, title="Lunch")
    deliver_all()
    heard = "\n".join(chat_service.texts("club"))
    for words in ("It works", "cleo has joined", "1 seat is free", "bob won Lunch"):
        assert words in heard
    members.leave(club.pk, ada)
    assert not Target.objects.exists()


def test_members_hear_of_a_new_tournament_but_of_one_a_day(time_machine):
    time_machine.move_to("2030-05-01 12:00 +0000")
    club, _, bob = club_of("olga", "bob")
    first = open_tournament([], club=club)
    open_tournament([], club=club)
    assert list(GeneralNotice.objects.values_list("user", "url")) == [
        (bob.pk, first.get_absolute_url())
    ]


@pytest.mark.parametrize("meanwhile", ["nothing", "a player left", "the club closed"])
def test_a_rematch_stays_in_the_club_or_says_that_it_does_not(meanwhile):
    club, ada, bob, cleo = club_of("ada", "bob", "cleo")
    old = played_in(club, bob, cleo).game
    if meanwhile == "a player left":
        members.leave(club.pk, cleo)
    elif meanwhile == "the club closed":
        club_changes.close(club.pk, ada)
    for user in (bob, cleo):
        page = browser_of(user).post(f"/games/{old.pk}/rematch/", follow=True).text
        assert ("isn’t a club game" in page) == (meanwhile != "nothing")
    new = Game.objects.exclude(pk=old.pk).get()
    home = club.audience if meanwhile == "nothing" else ""
    assert (new.group, new.audience, new.is_public) == (home, home, False)
    assert new.status == Status.RUNNING


def test_the_rematch_of_a_game_played_on_from_a_clubs_blames_nobody():
    club, ada, bob = club_of("ada", "bob")
    table = playing_on.play_on(ada, played_in(club, ada, bob).game, 2, 0, "easy")
    old = act(table, Resign(), user=ada).game
    page = browser_of(ada).post(f"/games/{old.pk}/rematch/", follow=True)
    assert page.context["game"].pk != old.pk
    assert "has left the club" not in page.text
