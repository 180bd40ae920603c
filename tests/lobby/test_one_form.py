"""From a game's link to a seat with one form, and what a guest has until they confirm."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts.models import AccountMail, AddressClaim, User
from games.engine.actions import Resign
from games.lobby import invitations, seating
from games.models import Game, Report, Status, Unrated
from games.models.setup import Setup
from games.play import chat
from games.play.legal_moves import options
from games.staff.pruning import prune
from tests.support.games import act, fresh, pass_turn, past_setup, start_game
from tests.support.mail import delivered, member, path_in
from tests.support.newcomers import confirmed, newcomer, private_game, sit

NEW_GAME = {"seats": 2, "turn_minutes": 2880, "access": "invitation"}
INES = {"username": "Ines", "email": "ines@example.org"}


def room(game):
    return f"/games/{game.pk}/?key={game.invite_key}"


def nothing_was_made():
    kept = (User.objects.filter(is_guest=True), AddressClaim.objects, AccountMail.objects)
    return not any(rows.exists() for rows in kept)


def place_castle(table):
    table = fresh(table)
    return act(table, options(table, table.mover)[0])


@pytest.fixture
def ines(red):
    return newcomer(private_game(red))


def test_the_link_shows_the_table_and_asks_for_no_password(red):
    page = Client().get(room(private_game(red))).text
    assert "red’s" in page
    assert 'name="username"' in page
    assert 'name="email"' in page
    assert 'type="password"' not in page


def test_the_form_seats_and_signs_in_and_the_game_starts(red):
    game = private_game(red, seats=2)
    page = sit(game, address="Ines@Example.org", time_zone="Europe/Lisbon")
    user = get_user(page.client)
    game.refresh_from_db()
    assert (game.status, game.unrated_because) == (Status.RUNNING, Unrated.GUEST)
    assert (user.display_name, user.time_zone, user.email) == ("Ines", "Europe/Lisbon", "")
    assert game.players.filter(user=user).exists()
    assert page.request["PATH_INFO"] == f"/games/{game.pk}/"
    assert "You are still a guest" in page.text
    [mail] = delivered("ines@example.org")
    assert path_in(mail).startswith("/accounts/seat/")


def test_the_mail_holds_nothing_that_anyone_typed(red):
    game = seating.create_game(red, Setup(seats=3, title="Cheap pills")).game
    sit(game, name="pills.example")
    [mail] = delivered()
    assert "pills" not in mail.subject + mail.body + mail.alternatives[0].content


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"name": "RED"}, "already plays under that name"),
        ({"name": ""}, "required"),
        ({"name": "a\0b"}, "Null characters"),
        ({"address": "ines@"}, "valid email"),
        ({"address": "a@example.org\nBcc: b@example.org"}, "valid email"),
        ({"address": "a" * 250 + "@example.org"}, "at most 254"),
    ],
)
def test_a_bad_form_comes_back_and_makes_nothing(red, fields, said):
    page = sit(private_game(red), **fields)
    assert said in page.text
    assert "Take a seat" in page.text
    assert get_user(page.client).is_anonymous
    assert nothing_was_made()


@pytest.mark.parametrize("is_public", [True, False])
def test_whoever_finds_the_table_filled_is_not_made_a_guest(red, blue, is_public):
    game = seating.create_game(red, Setup(is_public=is_public)).game
    seating.join(game.pk, blue, game.invite_key)
    assert get_user(sit(game).client).is_anonymous
    assert nothing_was_made()


def test_a_wrong_key_gives_no_seat(red):
    assert "This invitation has ended" in sit(private_game(red), key="wrong").text
    assert nothing_was_made()


def test_a_second_tab_takes_no_second_seat(ines):
    game = Game.objects.get()
    sit(game, "Other", "other@example.org", ines.browser)
    assert [player.name for player in game.players.order_by("pk")] == ["red", "Ines"]
    assert delivered() == []


def test_a_guest_who_played_a_bot_keeps_that_game(red):
    browser = Client()
    browser.post("/games/play-now/")
    seated = newcomer(private_game(red), browser=browser)
    assert get_user(confirmed(seated)).seats.count() == 2


def test_one_address_gets_five_mails_a_day_and_the_sixth_form_says_so(red):
    for number in range(5):
        sit(private_game(red), f"Ines{number}x")
    game = private_game(red)
    assert "too many emails to that address" in sit(game).text
    assert (len(delivered()), game.players.count()) == (5, 1)


# Making a game


def test_play_with_friends_takes_a_newcomer_to_making_a_game(db):
    browser = Client()
    assert 'href="/games/new/">Play with friends' in browser.get("/").text
    assert 'name="email"' in browser.get("/games/new/").text
    page = browser.post("/games/new/", NEW_GAME | INES, follow=True)
    game = Game.objects.get()
    assert game.creator == get_user(browser)
    assert room(game) in page.text
    assert [mail.to for mail in delivered()] == [["ines@example.org"]]


@pytest.mark.parametrize("fault", [{"email": "ines"}, {"seats": 9}])
def test_a_fault_in_either_half_makes_neither_game_nor_guest(db, fault):
    page = Client().post("/games/new/", NEW_GAME | INES | fault)
    assert 'value="Ines"' in page.text
    assert nothing_was_made()
    assert not Game.objects.exists()


# SIGN_UP


@pytest.mark.parametrize(
    ("mode", "has_link", "is_seated"),
    [
        ("open", True, True),
        ("open", False, True),
        ("invitation", True, True),
        ("invitation", False, False),
        ("closed", True, False),
        ("closed", False, False),
    ],
)
def test_the_form_is_open_to_those_who_may_sign_up(red, settings, mode, has_link, is_seated):
    settings.SIGN_UP = mode
    game = seating.create_game(red, Setup(seats=3, is_public=True)).game
    key = game.invite_key if has_link else ""
    assert ("Take a seat" in Client().get(f"/games/{game.pk}/?key={key}").text) == is_seated
    page = sit(game, key=key)
    assert game.players.count() == 1 + is_seated
    assert nothing_was_made() != is_seated
    assert (page.request["PATH_INFO"] == "/accounts/login/") != is_seated


@pytest.mark.parametrize("mode", ["invitation", "closed"])
def test_making_a_game_is_no_way_round_a_shut_sign_up(db, settings, mode):
    settings.SIGN_UP = mode
    assert Client().post("/games/new/", NEW_GAME | INES).url.startswith("/accounts/login/")
    assert nothing_was_made()


def test_the_link_of_a_started_game_admits_nobody(red, blue, settings):
    settings.SIGN_UP = "invitation"
    game = start_game(users=[red, blue], is_public=True).game
    browser = sit(game).client
    assert browser.post("/games/new/", NEW_GAME | INES).url.startswith("/accounts/login/")
    assert nothing_was_made()


def test_an_invited_newcomer_confirms_in_a_browser_that_holds_no_invitation(red, settings):
    settings.SIGN_UP = "invitation"
    assert get_user(confirmed(newcomer(private_game(red)))).email == "ines@example.org"


# Until they confirm. The last seat places the first castle.


def mail_after(time_machine, **wait):
    time_machine.move_to(timezone.now() + timedelta(**wait))
    return delivered("ines@example.org")


def test_the_mail_is_repeated_once_and_no_other_comes(red, ines, time_machine):
    table = start_game(users=[ines.user, red])
    assert mail_after(time_machine, hours=1) == []
    place_castle(table)
    [mail] = mail_after(time_machine, minutes=3)
    assert (mail.subject, path_in(mail)) == ("It is your turn in Domination", ines.link)
    place_castle(table)
    pass_turn(table)
    pass_turn(table)
    assert fresh(table).mover.user == ines.user
    assert mail_after(time_machine, hours=1) == []
    act(table, Resign(), user=red)
    assert mail_after(time_machine, hours=1) == []


def test_a_turn_played_on_sitting_down_leaves_the_repeat_for_one_that_waits(
    red, ines, time_machine
):
    table = start_game(users=[red, ines.user])
    assert mail_after(time_machine, minutes=10) == []
    place_castle(table)
    assert mail_after(time_machine, minutes=10) == []
    place_castle(table)
    pass_turn(table)
    assert len(mail_after(time_machine, minutes=3)) == 1


def test_two_waiting_turns_bring_one_repeat(red, ines, time_machine):
    start_game(users=[red, ines.user])
    start_game(users=[red, ines.user])
    assert len(mail_after(time_machine, hours=1)) == 1


def test_a_declined_address_gets_no_repeat(red, ines, time_machine):
    start_game(users=[red, ines.user])
    Client().post(ines.link, {"decline": ""})
    assert mail_after(time_machine, hours=1) == []


def test_turn_mail_begins_with_confirming(red, ines, time_machine):
    table = start_game(users=[ines.user, red])
    confirmed(ines)
    place_castle(table)
    [mail] = mail_after(time_machine, minutes=3)
    assert table.game.pk in path_in(mail)


@pytest.mark.parametrize(("turns", "is_rated"), [(0, True), (2, False)])
def test_confirming_in_the_first_round_makes_the_game_rated(red, ines, turns, is_rated):
    table = start_game(users=[red, ines.user])
    for step in [place_castle] * 2 + [pass_turn] * turns:
        step(table)
    assert not fresh(table).game.rated
    confirmed(ines)
    assert fresh(table).game.rated == is_rated


def test_a_game_is_unrated_while_another_guest_sits(red, ines):
    other = newcomer(Game.objects.get(), "Omar", "omar@example.org")
    confirmed(ines)
    assert not Game.objects.get().rated
    confirmed(other)
    assert Game.objects.get().rated


def test_the_room_says_that_the_rating_waits_for_a_guest(as_, red, ines):
    page = f"/games/{Game.objects.get().pk}/"
    assert "if everyone confirms" in as_(red).get(page).text
    assert "if everyone confirms" in as_(red).get(f"{page}seats/").text
    confirmed(ines)
    assert "if everyone confirms" not in as_(red).get(page).text


def test_a_guest_can_accept_a_rematch_but_not_ask_for_one(red, ines):
    table = past_setup(users=[red, ines.user])
    act(table, Resign(), user=red)
    rematch = f"/games/{table.game.pk}/rematch/"
    assert "Confirm your email address to ask" in ines.browser.post(rematch, follow=True).text
    assert not red.invitations.exists()
    asked = invitations.rematch(table.game.pk, red)
    ines.browser.post(rematch)
    assert fresh(asked).has_started


@pytest.mark.parametrize("has_account", [False, True])
def test_confirming_frees_a_seat_that_was_held_for_the_address(red, blue, has_account):
    if has_account:
        member("Ines")
    game = private_game(red)
    invitations.invite(game.pk, red, "ines@example.org")
    confirmed(newcomer(game, "Nessa"))
    assert seating.join(game.pk, blue, game.invite_key).has_started


def test_a_guest_is_sent_to_confirm_and_never_to_sign_up(ines):
    assert "/accounts/signup/" not in ines.browser.get("/games/").text
    assert ines.browser.get("/accounts/settings/").url.startswith("/accounts/seat/")


def test_a_guest_can_be_reported_by_their_name(as_, red, ines):
    game = start_game(users=[red, ines.user]).game
    chat.say(game.pk, ines.user, "Boo")
    assert "/players/Ines/report/" in as_(red).get(f"/games/{game.pk}/").text
    as_(red).post("/players/Ines/report/", {"reason": "Rude"})
    assert Report.objects.count() == 1


def test_name_and_address_are_forgotten_a_month_after_the_last_game(red, ines, time_machine):
    time_machine.move_to(timezone.now() + timedelta(days=40))
    prune()
    assert "Is this your seat?" in Client().get(ines.link).text
    seating.cancel(Game.objects.get().pk, red)
    time_machine.move_to(timezone.now() + timedelta(days=31))
    prune()
    assert "This link no longer works" in Client().get(ines.link).text
    assert not AddressClaim.objects.exists()
    assert not User.objects.filter(username="Ines").exists()
