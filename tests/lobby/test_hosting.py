"""The host runs the table: seats, the start, settings, latecomers and the room's chat."""

import json
import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.urls import reverse

from games.engine.rules import new_games_rules
from games.lobby import hosting, invitations, seating
from games.lobby.game_settings import mark_of, setup_of
from games.lobby.lists import open_games
from games.maps import built_in_maps
from games.models import Game, LostSeat, Message, Status, Unrated
from games.models.setup import Setup
from games.play import chat
from games.players import blocking, erasure
from games.players.export import export_as_json
from games.staff import repair
from games.store.table import load_table
from tests.support.api import Caller
from tests.support.games import all_rows, recorded_game, refused
from tests.support.mail import delivered, member, path_in
from tests.support.newcomers import newcomer

pytestmark = pytest.mark.django_db
HOUR = timedelta(hours=1)


@pytest.fixture
def red():
    return member("red")


@pytest.fixture
def blue():
    return member("blue")


@pytest.fixture
def gold():
    return member("gold")


@pytest.fixture
def game(red, blue):
    """By invitation, for four, with red as its host and blue seated."""
    game = seating.create_game(red, Setup(seats=4, is_public=False)).game
    return seating.join(game.pk, blue, game.invite_key).game


def now(game):
    return Game.objects.get(pk=game.pk)


def names(game):
    return sorted(load_table(game.pk).names)


def seat_of(game, user):
    return game.players.get(user=user).pk


def link(game):
    return f"/games/{game.pk}/?key={game.invite_key}"


def post(client, game, step, **fields):
    return client.post(f"/games/{game.pk}/{step}/", fields, follow=True).text


def change(game, host, **settings):
    setup = replace(setup_of(load_table(game.pk)), **settings)
    return hosting.change_settings(game.pk, host, setup).game


def answer(game, user, agree=True):
    return hosting.answer(game.pk, user, now(game).proposed_settings["id"], agree).game


def test_the_host_sees_that_a_guest_gets_no_mail(as_, game, red):
    def page():
        return as_(red).get(link(game)).text

    assert "no emails" not in page()
    newcomer(game)
    assert (
        page().count("We will tell them"),
        page().count("Ines is a guest and gets no emails"),
    ) == (
        1,
        1,
    )
    change(game, red, turn_time=HOUR)
    assert page().count("Ines is a guest and gets no emails") == 2


def test_my_games_shows_whose_answer_a_proposal_awaits(as_, game, red, blue):
    change(game, red, turn_time=24 * HOUR)
    assert 'badge warning">New settings are proposed' in as_(blue).get("/games/").text
    assert 'badge">New settings are proposed' in as_(red).get("/games/").text
    answer(game, blue)
    assert "are proposed" not in as_(blue).get("/games/").text


@pytest.mark.parametrize(("hours", "is_ticked"), [(1, True), (24, False)])
def test_only_a_chosen_lack_of_absence_is_carried_to_a_longer_clock(as_, red, hours, is_ticked):
    setup = Setup(turn_time=hours * HOUR, allows_absence=False)
    page = as_(red).get(f"/games/{seating.create_game(red, setup).game.pk}/settings/")
    assert page.context["form"]["allows_absence"].value() == is_ticked


@pytest.mark.parametrize(
    ("seats", "bots", "is_shown"), [(2, 0, False), (3, 1, False), (3, 0, True), (4, 1, True)]
)
def test_the_terms_name_private_messages_only_where_three_people_can_sit(
    as_, red, seats, bots, is_shown
):
    game = seating.create_game(red, Setup(seats=seats, bots=("easy",) * bots)).game
    assert ("<dt>Private messages" in as_(red).get(link(game)).text) == is_shown


def test_a_new_game_is_private_unless_it_is_begun_among_the_open_ones(as_, red):
    def chosen(path):
        return as_(red).get(path).context["form"]["access"].value()

    assert chosen("/games/new/") == "invitation"
    assert "/games/new/?access=open" in as_(red).get("/games/open/").text
    assert chosen("/games/new/?access=open") == "open"


@pytest.mark.parametrize(
    "deed",
    [
        lambda game, user: hosting.unseat(game.pk, user, game.players.first().pk),
        lambda game, user: hosting.let_back_in(game.pk, user, 1),
        lambda game, user: hosting.add_bot(game.pk, user, "easy"),
        lambda game, user: hosting.start_now(game.pk, user),
        lambda game, user: change(game, user, title="Mine"),
    ],
)
def test_only_the_host_runs_the_table_and_only_before_the_start(game, red, blue, deed):
    with refused("Only the host"):
        deed(game, blue)
    hosting.start_now(game.pk, red)
    with refused("already started"):
        deed(game, red)


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"do": "unseat", "player": "²"},
        {"do": "unseat", "player": "9" * 30},
        {"do": "add_bot", "level": "\0"},
        {"do": "start"},
    ],
)
def test_a_broken_form_changes_nothing(as_, game, red, fields):
    before = all_rows()
    assert "error" in post(as_(red), game, "host", **fields)
    assert all_rows() == before


class TestUnseating:
    def test_they_are_told_and_stay_out_until_let_back_in(self, as_, game, red, blue, mailed):
        page = post(as_(red), game, "host", do="unseat", player=seat_of(game, blue))
        assert ("Let them back in" in page, names(game)) == (True, ["red"])
        assert "removed you from" in mailed()["blue"]
        for path in ("/games/", link(game), f"/games/{game.pk}/"):
            assert "removed you from" in as_(blue).get(path).text
        with refused("can't join"):
            seating.join(game.pk, blue, game.invite_key)
        post(as_(red), game, "host", do="let_back_in", user=blue.pk)
        post(as_(blue), game, "join", key=game.invite_key)
        assert names(game) == ["blue", "red"]
        assert "removed you from" not in as_(blue).get("/games/").text

    def test_a_slip_undone_in_time_brings_no_mail(self, game, red, blue, mailed):
        hosting.unseat(game.pk, red, seat_of(game, blue))
        hosting.let_back_in(game.pk, red, blue.pk)
        assert mailed() == {}

    def test_the_others_are_told_and_only_the_host_can_ask_them_again(
        self, game, red, blue, gold, mailed
    ):
        seating.join(game.pk, gold, game.invite_key)
        hosting.unseat(game.pk, red, seat_of(game, blue))
        mails = mailed()
        assert ("The host removed blue" in mails["gold"], "red" in mails) == (True, False)
        with refused("can't invite blue"):
            invitations.invite(game.pk, gold, "blue")
        invitations.invite(game.pk, red, "blue")
        assert len(seating.join(game.pk, blue).players) == 3

    def test_they_are_not_suggested_to_be_invited(self, as_, game, red, blue, gold):
        recorded_game("round-limit", users=[blue, gold])
        assert as_(blue).get(link(game)).context["suggested"] == ["gold"]
        seating.join(game.pk, gold, game.invite_key)
        hosting.unseat(game.pk, red, seat_of(game, gold))
        assert as_(blue).get(link(game)).context["suggested"] == []

    def test_the_seats_that_they_held_for_others_are_freed(self, game, red, blue, gold):
        invitations.invite(game.pk, red, "gold")
        invitations.invite(game.pk, blue, "friend@example.org")
        hosting.unseat(game.pk, red, seat_of(game, blue))
        assert [each.invitee for each in game.invitations.all()] == [gold]

    def test_a_second_tab_puts_nobody_else_out(self, game, red, blue, gold):
        seat = seat_of(game, blue)
        hosting.unseat(game.pk, red, seat)
        seating.join(game.pk, gold, game.invite_key)
        with refused("left already"):
            hosting.unseat(game.pk, red, seat)
        with refused("leave the game"):
            hosting.unseat(game.pk, red, seat_of(game, red))

    @pytest.mark.parametrize("is_public", [False, True])
    def test_their_open_page_moves_on(self, as_, red, blue, is_public):
        game = seating.create_game(red, Setup(seats=3, is_public=is_public)).game
        seating.join(game.pk, blue, game.invite_key)
        hosting.unseat(game.pk, red, seat_of(game, blue))
        query = {"key": game.invite_key, "seated": 1}
        reply = as_(blue).get(f"/games/{game.pk}/seats/", query, headers={"HX-Request": "true"})
        assert "removed you from" in as_(blue).get(reply["HX-Redirect"]).text
        assert not open_games(blue.pk).exists()

    def test_a_hosts_block_reads_like_any_unseating(self, as_, game, red, blue, mailed):
        blocking.block(red, blue)
        mail = mailed()["blue"]
        assert (names(game), "removed you from" in mail, "block" in mail) == (["red"], True, False)
        assert "Let them back in" not in as_(red).get(link(game)).text

    @pytest.mark.parametrize("whom", ["red", "gold"])
    def test_any_other_player_who_blocks_leaves(self, game, red, blue, gold, whom):
        seating.join(game.pk, gold, game.invite_key)
        blocking.block(blue, {"red": red, "gold": gold}[whom])
        assert (names(game), now(game).creator) == (["gold", "red"], red)
        assert not LostSeat.objects.exists()


class TestStartingSooner:
    def test_a_bot_makes_it_unrated_until_it_is_removed(self, as_, game, red, mailed):
        post(as_(red), game, "host", do="add_bot", level="hard")
        assert now(game).unrated_because == Unrated.BOT
        assert "gave a seat to a bot" in mailed()["blue"]
        hosting.unseat(game.pk, red, game.players.get(bot="hard").pk)
        assert (now(game).rated, names(game)) == (True, ["blue", "red"])

    def test_a_bot_takes_no_held_seat_and_the_last_one_starts_it(self, game, red, gold):
        invitations.invite(game.pk, red, "gold")
        hosting.add_bot(game.pk, red, "easy")
        with refused("Take back an invitation"):
            hosting.add_bot(game.pk, red, "easy")
        invitations.decline(game.pk, gold)
        assert hosting.add_bot(game.pk, red, "easy").game.status == Status.RUNNING
        assert repair.differences(game.pk) == []

    def test_it_starts_with_those_who_came(self, as_, game, red, gold, mailed):
        invitations.invite(game.pk, red, "gold")
        assert "gold" in mailed()
        post(as_(red), game, "host", do="start", players=2)
        table = load_table(game.pk)
        assert (table.game.seats, len(table.state.hands), table.game.rated) == (2, 2, True)
        assert repair.differences(game.pk) == []
        mails = mailed()
        assert ("blue" in mails, "so it is full" in mails["gold"]) == (True, True)
        assert "This game is full" in as_(gold).get(f"/games/{game.pk}/").text

    def test_someone_who_blocked_the_host_hears_nothing_of_it(self, game, red, gold):
        blocking.block(gold, red)
        assert invitations.invite(game.pk, red, gold.email).game.invitations.get().invitee == gold
        hosting.start_now(game.pk, red)
        assert not gold.lost_seats.exists()

    def test_not_if_someone_has_come_or_gone_unseen(self, game, red, blue, gold):
        seating.join(game.pk, gold, game.invite_key)
        with refused("joined or left"):
            hosting.start_now(game.pk, red, players=2)
        for user in (blue, gold):
            seating.leave(game.pk, user)
        with refused("needs two"):
            hosting.start_now(game.pk, red)


class TestSettings:
    @pytest.mark.parametrize(
        "settings", [{"turn_time": 168 * HOUR}, {"title": "Ours"}, {"seats": 3}]
    )
    def test_what_costs_nobody_changes_at_once(self, game, red, settings, mailed):
        game = change(game, red, **settings)
        assert {name: getattr(game, name) for name in settings} == settings
        assert "The settings have changed" in mailed()["blue"]

    @pytest.mark.parametrize(
        "settings",
        [
            {"turn_time": 24 * HOUR},
            {"rules": new_games_rules({"rolls": 2})},
            {"rules": new_games_rules({"round_limit": 30})},
            {"rules": new_games_rules({"costs": {"boat": {"wood": 2}}})},
            {"allows_absence": False},
            {"stand_ins": False},
            {"is_public": True},
        ],
    )
    def test_a_shorter_clock_or_other_rules_take_everyone(self, game, red, blue, gold, settings):
        before = setup_of(load_table(game.pk))
        change(game, red, **settings)
        seating.join(game.pk, gold, game.invite_key)
        answer(game, blue)
        assert setup_of(load_table(game.pk)) == before
        answer(game, gold)
        assert setup_of(load_table(game.pk)) == replace(before, **settings)
        hosting.start_now(game.pk, red)
        assert repair.differences(game.pk) == []

    def test_what_costs_nobody_outlasts_a_refused_proposal(self, game, red, blue):
        free = {"title": "Ours", "turn_time": 168 * HOUR, "seats": 3}
        proposal = change(game, red, stand_ins=False, **free).proposed_settings
        assert proposal["changes"] == [["stand_ins", False]]
        game = hosting.answer(game.pk, blue, proposal["id"], False).game
        assert ({name: getattr(game, name) for name in free}, game.stand_ins) == (free, True)

    def test_seats_that_would_start_the_game_wait_with_the_proposal(self, game, red, blue):
        assert change(game, red, stand_ins=False, seats=2).status == Status.OPEN
        game = answer(game, blue)
        assert (game.status, game.stand_ins) == (Status.RUNNING, False)

    def test_a_host_alone_asks_nobody(self, game, red, blue):
        seating.leave(game.pk, blue)
        assert change(game, red, turn_time=HOUR).turn_time == HOUR

    def test_the_form_proposes_and_one_no_keeps_the_old_ones(self, as_, game, red, blue, mailed):
        form = as_(red).get(f"/games/{game.pk}/settings/").context["form"]
        sent = {each.name: each.value() for each in form if each.value() not in (None, False)}
        post(as_(red), game, "settings", **sent)
        assert (mark_of(now(game)), now(game).proposed_settings) == (mark_of(game), {})
        assert "Waiting for blue" in post(as_(red), game, "settings", **sent | {"rolls": 3})
        assert "red wants to change the settings" in mailed()["blue"]
        assert "Keep the old ones" in as_(blue).get(link(game)).text
        post(as_(blue), game, "settings/answer", proposal=now(game).proposed_settings["id"])
        assert (mark_of(now(game)), now(game).proposed_settings) == (mark_of(game), {})
        assert "stay as they were" in mailed()["red"]

    def test_another_map_takes_everyone_and_is_listed_once(self, as_, game, red, blue):
        change(game, red, board=built_in_maps()["four-winds"])
        form = as_(red).get(f"/games/{game.pk}/settings/").context["form"]
        assert (form["map"].value(), set(form.maps)) == ("four-winds", set(built_in_maps()))
        assert now(game).map_key == "known-world"
        assert (answer(game, blue).map_key, now(game).rated) == ("four-winds", True)

    def test_nobody_agrees_to_what_they_have_not_read(self, as_, game, red, blue, gold):
        read = change(game, red, turn_time=24 * HOUR).proposed_settings["id"]
        change(game, red, turn_time=HOUR)
        with refused("no longer being suggested"):
            hosting.answer(game.pk, blue, read, True)
        answer(game, blue)
        page = post(as_(gold), game, "join", key=game.invite_key, terms=mark_of(game))
        assert ("has changed the settings" in page, names(game)) == (True, ["blue", "red"])

    @pytest.mark.parametrize("path", ["/games/open/", "/games/"])
    def test_nor_by_joining_from_a_list_drawn_before_the_change(self, as_, red, blue, path):
        def join_as_listed():
            [terms] = re.findall(r'name="terms" value="(\w+)"', as_(blue).get(path).text)
            return lambda: post(as_(blue), game, "join", terms=terms)

        game = seating.create_game(red, Setup()).game
        invitations.invite(game.pk, red, "blue")
        stale = join_as_listed()
        change(game, red, turn_time=HOUR)
        assert ("has changed the settings" in stale(), names(game)) == (True, ["red"])
        join_as_listed()()
        assert names(game) == ["blue", "red"]

    def test_a_start_that_comes_first_keeps_the_old_ones(self, game, red, mailed):
        change(game, red, turn_time=HOUR)
        started = hosting.start_now(game.pk, red).game
        assert (started.turn_time, started.proposed_settings) == (game.turn_time, {})
        assert "proposes" not in mailed()["blue"]

    def test_a_proposal_waits_for_nobody_who_left(self, game, red, blue):
        change(game, red, turn_time=HOUR)
        assert seating.leave(game.pk, blue).game.turn_time == HOUR

    def test_a_proposal_goes_with_its_host(self, game, red, blue):
        change(game, red, turn_time=HOUR)
        left = seating.leave(game.pk, red).game
        assert (left.creator, left.turn_time, left.proposed_settings) == (blue, game.turn_time, {})

    def test_fewer_seats_drop_nobody_and_a_full_table_starts(self, game, red, gold):
        invitations.invite(game.pk, red, "gold")
        with refused("Take back an invitation"):
            change(game, red, seats=2)
        seating.join(game.pk, gold)
        with refused("Remove a player"):
            change(game, red, seats=2)
        assert change(game, red, seats=3).status == Status.RUNNING


class TestComingTooLate:
    def test_to_decline(self, as_, game, red, gold):
        invitations.invite(game.pk, red, "gold")
        [mailed], _ = invitations.invite_all(game.pk, red, "friend@example.org")
        hosting.start_now(game.pk, red)
        assert "This game is full" in post(as_(gold), game, "decline")
        assert "This game is full" in post(as_(None), game, "decline", key=mailed.key)

    def test_every_way_in_says_that_the_game_is_full(self, as_, game, red, gold):
        invitations.invite(game.pk, red, "bob@example.org")
        (invitation,) = delivered("bob@example.org")
        hosting.start_now(game.pk, red)
        key = game.invite_key
        pages = [
            as_(None).get(link(game)).text,
            as_(gold).get(link(game)).text,
            as_(None).get(path_in(invitation), follow=True).text,
            post(as_(gold), game, "join", key=key),
            post(as_(None), game, "sit", key=key, username="Ada", email="ada@example.org"),
        ]
        assert ["This game is full" in page for page in pages] == [True] * 5
        reply = Caller("green").post(f"games/{game.pk}/join?key={key}")
        assert (reply.status_code, "This game is full" in reply.json()["error"]) == (409, True)
        assert names(game) == ["blue", "red"]

    def test_without_the_link_there_is_no_such_game(self, as_, game, red, gold):
        hosting.start_now(game.pk, red)
        assert as_(gold).get(f"/games/{game.pk}/?key=wrong").status_code == 404
        assert Caller("green").post(f"games/{game.pk}/join?key=wrong").status_code == 404

    def test_a_cancelled_game_says_so(self, as_, game, red):
        seating.cancel(game.pk, red)
        assert "This game is closed" in as_(None).get(link(game)).text


class TestChat:
    def test_it_is_for_those_seated_and_carries_on(self, as_, game, red, blue, gold):
        assert "&lt;b&gt;Soon?" in post(as_(blue), game, "chat/say", text="<b>Soon?")
        assert "Soon?" in as_(red).get(f"/games/{game.pk}/seats/").text
        for path in (link(game), f"/games/{game.pk}/seats/?key={game.invite_key}"):
            assert "Soon?" not in as_(gold).get(path).text
        post(as_(red), game, "seats/read")
        assert game.players.get(user=red).unread_messages == 0
        hosting.start_now(game.pk, red)
        assert "Soon?" in as_(red).get(f"/games/{game.pk}/").text

    def test_words_stay_their_writers_after_the_seat_has_gone(self, as_, game, red, blue):
        chat.say(game.pk, blue, "Rude words")
        hosting.unseat(game.pk, red, seat_of(game, blue))
        (remark,) = as_(red).get(link(game)).context["remarks"]
        assert (remark.name, remark.reportable) == ("blue", "blue")
        blocking.block(red, blue)
        assert "Rude words" not in as_(red).get(link(game)).text

    def test_they_and_the_lost_seat_are_exported_and_erased(self, game, red, blue):
        chat.say(game.pk, blue, "Hello all")
        hosting.unseat(game.pk, red, seat_of(game, blue))
        exported = json.dumps(json.loads("".join(export_as_json(blue))))
        assert ("Hello all" in exported, '"why": "unseated"' in exported) == (True, True)
        erasure.delete_account(blue)
        assert (Message.objects.get().text, LostSeat.objects.count()) == ("", 0)
        assert delivered("blue@example.org") == []


def test_whoever_becomes_the_host_is_told(as_, game, red, blue, gold, time_machine):
    seating.join(game.pk, gold, game.invite_key)
    seating.leave(game.pk, red)
    time_machine.move_to(now(game).created_at + HOUR)
    told = {each.to[0] for each in delivered() if "the host now" in " ".join(each.body.split())}
    assert told == {blue.email}
    assert "you are the host now" in as_(blue).get("/games/").text


def test_an_invitation_withdrawn_while_they_type_says_so(client, game, red):
    invitations.invite(game.pk, red, "zoe@example.org")
    key = game.invitations.get().key
    game.invitations.all().delete()
    typed = {"key": key, "username": "Zoe", "email": "zoe@example.org"}
    assert "This invitation has ended" in post(client, game, "sit", **typed)
    poll = client.get(reverse("poll_seats", args=[game.pk]), {"key": key}, HTTP_HX_REQUEST="true")
    assert "This invitation has ended" in client.get(poll["HX-Redirect"]).text
