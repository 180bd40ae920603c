"""Whoever it concerns is told: by mail, on the game's page and in My games."""

from datetime import date, timedelta

import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts.models import User
from games.engine.actions import Resign
from games.engine.cards import cards
from games.lobby import invitations, seating
from games.models import Message, Player
from games.models.setup import Setup
from games.play import chat, notify, offers, votes
from games.play.clocks import timeouts, vacations
from games.players import blocking, erasure
from games.staff import actions
from tests.support.games import (
    act,
    arrange,
    fresh,
    make_user,
    pass_turn,
    past_setup,
    run_out_of_time,
    sweep_now,
)
from tests.support.mail import delivered, member, without_mail_so_far

pytestmark = pytest.mark.django_db
red, blue, gold = "red", "blue", "gold"


@pytest.fixture
def table():
    table = past_setup(3, is_public=False, title="Ours")
    hands = {seat: cards(wood=9, ore=1) for seat in range(3)}
    return without_mail_so_far(arrange(table, hands=hands))


@pytest.fixture
def do(table):
    """Calls a service on the game, as the player of that name."""
    return lambda service, name, *more: service(table.game.pk, make_user(name), *more)


@pytest.fixture
def news(clock):
    """The mails of other news after the wait: by name, the subject and text on one line."""

    def collect(wait=timedelta(minutes=2)):
        clock.shift(wait)
        mails = [each for each in delivered() if ".news:" in each.extra_headers["List-Unsubscribe"]]
        found = {
            each.to[0].partition("@")[0]: " ".join(f"{each.subject} {each.body}".split())
            for each in mails
        }
        assert len(found) == len(mails)
        return found

    return collect


@pytest.fixture
def reads(client, table):
    def read(name, path=f"/games/{table.game.pk}/"):
        client.force_login(make_user(name))
        return client.get(path).text

    return read


def offer(do, wood=1, to=1):
    return do(offers.make, red, cards(wood=wood), cards(ore=1), to)[1].pk


class TestProposals:
    @pytest.mark.parametrize(
        ("vote", "mailed", "listed"),
        [
            (votes.vote_to_pause, "red wants to pause", "A pause is proposed"),
            (votes.vote_to_call_off, "red wants to call the game off", "Stopping is proposed"),
        ],
    )
    def test_the_others_are_asked_once(self, do, news, reads, vote, mailed, listed):
        do(vote, red)
        mails = news()
        assert mails.keys() == {blue, gold}
        assert mailed in mails[blue]
        assert listed in reads(blue, "/games/")
        do(vote, red)
        do(vote, blue)
        assert news() == {}

    def test_one_that_is_taken_back_in_time_bothers_nobody(self, do, news, reads):
        do(votes.vote_to_pause, red)
        do(votes.vote_to_pause, red, False)
        assert news() == {}
        assert "is proposed" not in reads(blue, "/games/")

    @pytest.mark.parametrize("how", ["no", "playing on", "leaving"])
    def test_those_who_agreed_hear_that_it_fell_through(self, table, do, news, reads, how):
        do(votes.vote_to_pause, gold)
        {
            "no": lambda: do(votes.vote_to_pause, red, False),
            "playing on": lambda: pass_turn(table),
            "leaving": lambda: act(table, Resign()),
        }[how]()
        mails = news()
        assert mails.keys() == {gold}
        assert "Not everyone agreed to pause the game." in mails[gold]
        assert "Not everyone agreed to pause the game." in reads(gold)

    @pytest.mark.parametrize(("ended_by", "told"), [(gold, {blue}), (None, {blue, gold})])
    def test_a_pause_and_its_end_are_told(self, do, news, reads, clock, ended_by, told):
        for name in (red, blue, gold):
            do(votes.vote_to_pause, name)
        mails = news()
        assert mails.keys() == {red, blue}
        assert "Game paused: Ours The game is paused until 31 January" in mails[blue]
        assert "proposes" not in mails[blue]
        assert "Paused until 31 Jan" in reads(blue, "/games/")
        if ended_by:
            do(votes.resume, ended_by)
        else:
            clock.shift(votes.LONGEST_PAUSE)
            sweep_now()
        assert news().keys() == told  # red gets the turn's mail


class TestOffers:
    @pytest.mark.parametrize(
        ("answer", "word"), [(offers.decline, "declined"), (offers.accept, "accepted")]
    )
    def test_the_answer_is_mailed_to_whoever_asked(self, do, news, answer, word):
        do(answer, blue, offer(do))
        mails = news()
        assert mails.keys() == {red}
        assert f"blue {word} your offer of 1 wood for 1 ore." in mails[red]

    def test_a_no_shows_until_they_have_played_on(self, table, do, news, reads):
        do(offers.decline, blue, offer(do))
        assert "blue declined your offer" in reads(red)
        assert "blue declined your offer" in reads(red, "/games/")
        assert "declined" not in reads(gold)
        pass_turn(table)
        assert "declined" not in reads(red)
        assert news() == {}

    @pytest.mark.parametrize("was_mailed", [True, False])
    def test_a_withdrawal_is_mailed_only_if_the_offer_was(self, do, news, reads, was_mailed):
        made = offer(do)
        if was_mailed:
            news()
        do(offers.withdraw, red, made)
        assert news().keys() == ({blue} if was_mailed else set())
        assert "red withdrew the offer of 1 wood for 1 ore." in reads(blue)
        assert "withdrew" not in reads(gold)

    def test_one_that_lapses_says_why(self, table, do, reads):
        offer(do)
        arrange(table, hands={1: cards()})
        assert "Your offer of 1 wood for 1 ore has ended" in reads(red)


def test_the_table_hears_of_a_stand_in_and_of_the_return(table, do, news, reads, clock):
    Player.objects.filter(user__username=red).update(misses_in_a_row=2)
    run_out_of_time(table, clock)
    mails = news()
    assert mails.keys() == {blue, gold}
    assert "red missed too many turns, so a stand-in has their seat." in mails[gold]
    assert "red <small>(stand-in)" in reads(gold, "/games/")
    do(timeouts.take_seat_back, red)
    assert "red took their seat back." in news()[gold]
    assert "stand-in has their seat" not in reads(gold)


def test_whoever_proposes_something_sees_that_a_guest_gets_no_mail(table, do, reads):
    User.objects.filter(username=gold).update(is_guest=True, is_named=True)
    do(votes.vote_to_pause, red, True)
    assert "gold is a guest and gets no emails" in reads(red)
    assert "is a guest and gets no emails" not in reads(gold)


class TestVacations:
    def test_it_is_named_beside_the_long_clock(self, table, reads):
        vacations.book(make_user(red), timezone.now().date(), 10)
        assert "On vacation until 11 Jan" in reads(blue)
        assert "Vacation until 11 Jan" in reads(blue, "/games/")

    def test_an_opponent_in_several_games_gets_one_mail(self, table, news):
        past_setup(2)
        vacations.book(make_user(blue), date(2030, 2, 1), 3)
        mails = news()
        assert mails.keys() == {red, gold}
        assert "blue is on vacation from 1 February until 4 February" in mails[red]

    def test_a_cancelled_one_is_told_nowhere(self, table, news, reads):
        vacations.end(make_user(red), vacations.book(make_user(red), date(2030, 1, 2), 3).pk)
        assert news() == {}
        assert "on vacation" not in reads(blue).lower()

    @pytest.mark.parametrize(
        ("days_later", "words"),
        [(0, "cancelled their vacation"), (9, "ended their vacation early")],
    )
    def test_whoever_heard_of_one_hears_that_it_is_off(self, table, news, reads, days_later, words):
        past_setup(2)
        booked = vacations.book(make_user(blue), date(2030, 1, 5), 10)
        news()
        news(timedelta(days=days_later))
        vacations.end(make_user(blue), booked.pk)
        mails = news()
        assert mails.keys() == {red, gold}
        assert f"blue {words}" in mails[red]
        assert f"blue {words}" in reads(gold)

    def test_its_dates_are_erased_with_the_account(self, table):
        for name in (blue, gold):
            vacations.book(make_user(name), date(2030, 2, 1), 3)
        erasure.delete_account(make_user(blue))
        kept = [[each["by"] for each in player.seat_notices] for player in fresh(table).players]
        assert kept == [[make_user(gold).pk], [], []]

    def test_nor_is_one_in_a_game_whose_clock_ignores_it(self, news):
        past_setup(2, allows_absence=False)
        vacations.book(make_user(red), date(2030, 1, 2), 3)
        assert news() == {}


class TestBeforeTheStart:
    @pytest.fixture
    def table(self):
        make_user(blue)
        return seating.create_game(make_user(red), Setup(seats=3))

    def test_the_inviter_hears_a_no_once(self, do, news):
        do(invitations.invite, red, blue)
        do(invitations.decline, blue)
        assert "blue declined your invitation" in news()[red]
        do(invitations.decline, blue)
        assert news() == {}

    @pytest.mark.parametrize("comes_back", [False, True])
    def test_those_who_wait_hear_of_a_seat_given_up(self, do, news, comes_back):
        do(seating.join, blue)
        do(seating.leave, blue)
        if comes_back:
            do(seating.join, blue)
        assert ("blue left before the start" in news().get(red, "")) != comes_back

    def test_page_and_mail_agree_that_staff_closed_it(self, table, reads):
        actions.abandon_game(make_user("keeper", is_staff=True), table.game.pk, "Spam")
        assert "Staff closed the game." in delivered()[-1].body
        assert "Staff closed it on" in reads(red)


def test_the_others_hear_that_their_private_game_was_shared(do, news):
    do(seating.share, red)
    assert "red made a link that lets others watch" in news()[blue]
    do(seating.share, blue)
    assert news() == {}


def test_what_staff_do_is_told_to_those_it_touches(table, do, news):
    keeper, game = make_user("keeper", is_staff=True), table.game
    do(chat.say, blue, "Something rude")
    actions.remove_message(keeper, Message.objects.get(), "")
    actions.remove_title(keeper, game.pk, "")
    actions.extend_deadline(keeper, game.pk, actions.clock_mark(fresh(table).game), 5, "")
    mails = news()
    assert {name for name in mails if "added time" in mails[name]} == {red, blue, gold}
    assert {name for name in mails if "removed the title" in mails[name]} == {red}
    assert {name for name in mails if "one of your chat messages" in mails[name]} == {blue}


class TestPeace:
    @pytest.mark.parametrize("how", ["muted", "news off", "offers off", "blocked"])
    def test_no_mail_is_sent_against_a_wish(self, do, news, how):
        account = User.objects.filter(username=red)
        {
            "muted": lambda: do(notify.mute, red, True),
            "news off": lambda: account.update(mail_choices={"news": "never"}),
            "offers off": lambda: account.update(mail_choices={"offer": "never"}),
            "blocked": lambda: blocking.block(make_user(red), make_user(blue)),
        }[how]()
        do(offers.decline, blue, offer(do))
        assert news() == {}

    def test_a_digest_brings_each_thing_once(self, do, news, clock):
        User.objects.filter(username=red).update(mail_choices={"news": "digest"})
        for days_offers in ([1, 2], [3]):
            for wood in days_offers:
                do(offers.decline, blue, offer(do, wood))
                assert news() == {}
            clock.shift(timedelta(days=1))
            [digest] = delivered("red@example.com")
            text = " ".join(digest.body.split())
            assert [wood for wood in (1, 2, 3) if f"offer of {wood} wood" in text] == days_offers

    def test_past_six_mails_a_day_the_news_waits_and_is_not_lost(self, do, news):
        mailed = 0
        for _ in range(10):
            do(votes.vote_to_pause, red, False)
            do(votes.vote_to_pause, red)
            mailed += blue in news()
        assert mailed == 6
        assert news(timedelta(days=1))[blue].count("red wants to pause") == 1


@pytest.mark.parametrize("is_confirmed", [True, False])
def test_what_staff_do_to_an_account_is_mailed_to_its_owner(is_confirmed):
    keeper, ada = make_user("keeper", is_staff=True), member("ada")
    EmailAddress.objects.update(verified=is_confirmed)
    for deed, words in (
        (actions.remove_name, "name was removed"),
        (actions.suspend, "was suspended"),
        (actions.reinstate, "works again"),
    ):
        deed(keeper, ada, "")
        assert [words in mail.subject for mail in delivered(ada.email)] == [True] * is_confirmed
