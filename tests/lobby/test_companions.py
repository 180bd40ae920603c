"""A parent and a child on one device, in a game by mail against a friend."""

import json
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.utils import timezone

from accounts.models import User
from accounts.text_direction import plain
from games.engine.actions import Resign
from games.engine.cards import cards
from games.lobby import companion_handovers, hosting, invitations, lists, matching, seating
from games.models import Career, Game, Message, Status
from games.models.setup import SPEEDS, Setup
from games.play import chat, moves, notify, offers, votes
from games.play.clocks import vacations
from games.players import blocking, erasure
from games.players.export import export_as_json
from games.staff import actions
from games.store.locking import locked
from games.store.table import load_table
from tests.support.games import (
    act,
    all_have_played,
    arrange,
    fresh,
    pass_turn,
    past_setup,
    refused,
    run_out_of_time,
)
from tests.support.mail import delivered, member, path_in, without_mail_so_far
from tests.support.newcomers import newcomer, private_game, sit

pytestmark = pytest.mark.django_db


@pytest.fixture
def table(red, blue):
    """The seats are red's, her child Mia's and blue's. It is red's turn."""
    User.objects.update(mail_delay_minutes=0)
    return without_mail_so_far(past_setup(3, [red, blue], companions=("Mia",)))


def seated(game):
    return [(plain(each.name), each.keeper_id) for each in load_table(game.pk).players]


def open_table(host, **setup):
    return seating.create_game(host, Setup(**{"seats": 4, "is_public": True} | setup)).game


class TestBeforeTheStart:
    def test_a_host_brings_a_child_and_others_see_it(self, as_, red, blue):
        form = {"seats": 3, "turn_minutes": 1440, "access": "open"}
        for wrong, why in (("Mia, Tom, Ann", "enough seats"), ("RED", "a different name")):
            assert why in as_(red).post("/games/new/", form | {"companions": wrong}).text
        assert not Game.objects.exists()
        room = as_(red).post("/games/new/", form | {"companions": " Mia, "}).url
        game = Game.objects.get()
        assert (seated(game), game.rated) == ([("red", red.pk), ("Mia", red.pk)], False)
        for page in (room, "/games/open/"):
            assert "on red’s device" in as_(blue).get(page).text
        assert not matching.fitting_tables(blue.pk, 3, SPEEDS["days"])

    def test_a_joiner_brings_one_only_where_allowed_and_seats_are_free(self, red, blue, outsider):
        game = open_table(red)
        with refused("their own device"):
            seating.join(game.pk, blue, companions=["Tom"])
        game = open_table(red, allows_companions=True)
        invitations.invite(game.pk, red, outsider.username)
        with refused("enough seats"):
            seating.join(game.pk, blue, companions=["Tom", "Ann"])
        assert seated(game) == [("red", red.pk)]
        assert not seating.join(game.pk, blue, companions=["Tom"]).game.rated
        assert seating.leave(game.pk, blue).game.rated
        assert seated(game) == [("red", red.pk)]

    def test_a_newcomer_brings_one_and_keeps_it_on_confirming(self, red):
        game, mum = open_table(red, allows_companions=True), member("Mum")
        assert "different name" in sit(game, address=mum.email, companions="red").text
        browser = sit(game, address=mum.email, companions="Tom").client
        browser.post(path_in(delivered(mum.email)[-1]))
        assert seated(game)[1:] == [("Mum", mum.pk), ("Tom", mum.pk)]

    def test_a_child_never_becomes_host_or_holds_up_new_settings(self, red, blue):
        game = open_table(red, companions=("Mia",))
        seating.join(game.pk, blue)
        shorter = Setup(seats=4, is_public=True, turn_time=timedelta(hours=1))
        proposal = hosting.change_settings(game.pk, red, shorter).game.proposed_settings["id"]
        assert hosting.answer(game.pk, blue, proposal, True).game.turn_time == shorter.turn_time
        assert seating.leave(game.pk, red).game.creator == blue
        assert seated(game) == [("blue", blue.pk)]

    def test_a_block_takes_both_seats(self, red, blue):
        game = open_table(blue, allows_companions=True)
        seating.join(game.pk, red, companions=["Mia"])
        blocking.block(blue, red)
        assert seated(game) == [("blue", blue.pk)]


class TestMail:
    def test_the_parent_is_called_once_and_told_whose_turn_it_is(self, table, as_, red, mailed):
        pass_turn(table)
        [call] = delivered()
        assert (call.to, plain(call.subject)[:12]) == ([red.email], "[Mia’s turn]")
        assert not mailed()
        assert "Mia has " in plain(as_(red).get("/games/").text)

    def test_start_and_end_are_one_mail_each(self, red, blue):
        game = open_table(red, seats=3, companions=("Mia",))
        table = seating.join(game.pk, blue)
        assert sum("Game started" in each.subject for each in delivered(red.email)) == 1
        for user in (red, blue):
            votes.vote_to_call_off(table.game.pk, user, True)
        assert ["Game over" in each.subject for each in delivered(red.email)] == [True]

    def test_an_offer_calls_the_parent_unless_it_was_made_on_her_device(self, table, red, blue):
        arrange(table, hands=dict.fromkeys(range(3), cards(wood=1, ore=1)))
        offers.make(table.game.pk, red, cards(wood=1), cards(ore=1), 1)
        assert not delivered()
        pass_turn(table)
        arrange(pass_turn(table), hands=dict.fromkeys(range(3), cards(wood=1, ore=1)))
        offers.make(table.game.pk, blue, cards(wood=1), cards(ore=1), 1)
        [mail] = delivered(red.email)
        assert plain(mail.subject).startswith("[For Mia: Trade offer]")
        assert path_in(mail).endswith("&as=1")

    def test_each_seat_that_goes_out_in_a_turn_is_told(self, red, blue, outsider):
        table = past_setup(4, [red, blue, outsider], companions=("Mia",))
        table = without_mail_so_far(pass_turn(pass_turn(table)))
        with locked(table.game.pk) as table:
            for each in table.kept_by(red.pk):
                each.leaving = True
            moves.resign_leavers(table)
        subjects = [plain(each.subject) for each in delivered(red.email)]
        assert sorted(each.split("]")[0] for each in subjects if "are out" in each) == [
            "[For Mia: You are out",
            "[You are out",
        ]

    def test_muting_covers_both_seats(self, table, red):
        notify.mute(table.game.pk, red, True)
        pass_turn(table)
        assert not delivered()

    def test_a_missed_turn_is_the_childs_alone(self, table, red, time_machine):
        table = run_out_of_time(pass_turn(table), time_machine)
        assert [each.missed_turns for each in table.players] == [0, 1, 0]
        assert "[For Mia: You missed a turn]" in plain(delivered(red.email)[-1].subject)


def test_the_parents_nights_and_vacation_stop_the_childs_clock(table, red):
    red.sleep_from, red.sleep_hours = 1, 5
    red.save()
    before = pass_turn(table).game
    assert (before.sleep_from, before.sleep_hours) == (1, 5)
    vacations.book(red, timezone.now().date() + timedelta(days=1), 7)
    assert fresh(table).game.deadline >= before.deadline + timedelta(days=7)


def test_one_account_has_one_voice(table, red, blue):
    assert not votes.vote_to_pause(table.game.pk, table.players[1].user, True).game.is_paused
    assert votes.vote_to_pause(table.game.pk, blue, True).game.is_paused


def test_only_the_owners_seat_counts_and_a_rematch_has_the_same_people(table, red, blue):
    all_have_played(table)
    act(table, Resign(), user=red)
    game = act(table, Resign(), user=blue).game
    assert (game.winner, game.rated) == (1, False)
    assert list(red.results.values_list("outcome", flat=True)) == ["lost"]
    assert not Career.objects.filter(user__owner=red).exists()
    assert lists.recent_opponents(blue) == ["red"]
    invitations.rematch(game.pk, blue)
    rematch = invitations.rematch(game.pk, red).game
    assert sorted(seated(rematch)) == sorted(seated(game))


def test_export_and_erasure_cover_the_childs_seat(table, red):
    chat.say(table.game.pk, table.players[1].user, "I am nine")
    table.game.players.filter(seat=1).update(notes="Sail north")
    _, hers = json.loads("".join(export_as_json(red)))["games"]
    assert (hers["companion"], hers["notes"]) == ("Mia", "Sail north")
    assert hers["my_messages"][0]["text"] == "I am nine"
    erasure.delete_account(red)
    after = fresh(table)
    mia = after.players[1]
    assert (mia.name, mia.user.companion_name, mia.notes) == ("Former player", "", "")
    assert (Message.objects.get().text, after.game.is_over) == ("", True)


def test_staff_can_remove_the_childs_name_but_find_no_account(table, outsider):
    mia = table.players[1].user
    with refused("has no account"):
        actions.suspend(outsider, mia, "Rude")
    actions.remove_name(outsider, mia, "Rude")
    assert "Mia" not in fresh(table).players[1].name


def test_a_link_hands_the_seat_to_the_childs_own_account(table, as_, red, blue, outsider):
    page, own = f"/games/{table.game.pk}/give-seat/", as_(outsider)
    assert f"{page}?seat=1" in as_(red).get(f"/games/{table.game.pk}/?as=1").text
    assert "link" not in as_(blue).get(page).context
    cancelled = as_(red).get(page).context["link"]
    as_(red).post(page)
    own.post(cancelled)
    assert fresh(table).players[1].is_companion
    link = as_(red).get(page).context["link"]
    assert "played so far on red’s device" in own.get(link).text
    own.post(link)
    assert fresh(table).players[1].user == outsider
    assert not companion_handovers.seats_to_give(fresh(table), red.pk)
    assert not fresh(table).game.rated


class TestAChildGivesHisMothersAddress:
    @pytest.mark.parametrize("seats", [2, 3])
    def test_she_can_keep_his_seat_on_her_device(self, as_, seats):
        game = private_game(mum := member("Mum"), seats)
        tom = newcomer(game, "Tom", mum.email)
        page = as_(mum).get(tom.link).text
        assert "Keep the seat on my device" in page
        assert "go to my seat" not in page
        page = plain(as_(mum).post(tom.link, {"keep": ""}, follow=True).text)
        assert "You are signed in as Mum." in page
        assert sorted(seated(game)) == [("Mum", mum.pk), ("Tom", mum.pk)]
        assert load_table(game.pk).game.status == (Status.RUNNING if seats == 2 else Status.OPEN)

    @pytest.mark.parametrize("answer", [{"keep": ""}, {}])
    def test_his_own_device_says_so_only_if_she_kept_it(self, as_, answer):
        tom = newcomer(private_game(mum := member("Mum")), "Tom", mum.email)
        as_(mum).post(tom.link, answer)
        page = tom.browser.get("/games/", follow=True).text
        assert "This browser was signed out" in page
        assert ("has moved your seat to their device" in page) == bool(answer)
        assert ("confirmed or changed" in page) != bool(answer)

    def test_the_code_leads_to_the_same_choice(self):
        tom = newcomer(private_game(mum := member("Mum")), "Tom", mum.email)
        page = tom.browser.post("/accounts/seat/", {"code": tom.code}, follow=True)
        assert "Keep the seat on my device" in page.text
        assert get_user(tom.browser) == tom.user

    def test_where_others_never_agreed_the_button_says_that_it_is_given_up(self, as_, blue):
        game = private_game(mum := member("Mum"), 4)
        seating.join(game.pk, blue, game.invite_key)
        tom = newcomer(game, "Tom", mum.email)
        page = as_(mum).get(tom.link).text
        assert "Confirm and give up the seat" in page
        assert "go to my seat" not in page
        as_(mum).post(tom.link, {"keep": ""})
        assert seated(game) == [("Mum", mum.pk), ("blue", blue.pk)]
