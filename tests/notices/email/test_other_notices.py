from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress

from games.engine.actions import Resign
from games.engine.cards import cards
from games.lobby import invitations, seating
from games.models import Player
from games.models.setup import Setup
from games.play import offers
from games.players import blocking
from tests.support.games import (
    act,
    arrange,
    make_user,
    past_setup,
    recorded_game,
    run_out_of_time,
    start_game,
    sweep_now,
)
from tests.support.mail import delivered, without_mail_so_far

pytestmark = pytest.mark.django_db
RED, BLUE = "red@example.com", "blue@example.com"
DELAY = timedelta(minutes=2)


def said(mails, headline):
    """The text of the mails under that headline, by address, each on one line."""
    chosen = [mail for mail in mails if mail.subject.startswith(f"[{headline}]")]
    assert len({mail.to[0] for mail in chosen}) == len(chosen)
    return {mail.to[0]: " ".join(mail.body.split()) for mail in chosen}


def test_everyone_hears_of_the_start():
    start_game(3)
    mails = delivered()
    assert len(mails) == 3
    assert (
        "in this order: gold, blue (you) and red. "
        "Then you take turns, in this order: red, blue (you)" in said(mails, "Game started")[BLUE]
    )
    assert mails[0].subject.startswith("[Game started] Domination with blue and gold (")


def test_everyone_hears_of_the_end_and_of_no_turn_already_played(clock):
    table = recorded_game("conquest")
    clock.shift(DELAY)
    mails = delivered()
    winner = table.players[table.game.winner].user
    texts = said(mails, "Game over")
    assert len(texts) == table.game.seats
    assert said(mails, "Your turn") == said(mails, "You are out") == {}
    assert all(f"%2Fgames%2F{table.game.pk}%2Freview%2F" in text for text in texts.values())
    assert "You won by filling the map with bases" in texts.pop(winner.email)
    assert all(f"{winner} won by filling the map with bases" in text for text in texts.values())


def test_a_player_hears_of_being_knocked_out():
    table = recorded_game("conquest", upto=150)
    first_out = table.players[table.state.out[0]].user
    assert "You lost your castle" in said(delivered(), "You are out")[first_out.email]


def test_but_not_of_their_own_resigning():
    act(without_mail_so_far(past_setup(3)), Resign())
    assert delivered(RED) == []


@pytest.mark.parametrize(
    ("stand_ins", "words"), [(True, "stand-in played"), (False, "was ended for you")]
)
def test_a_missed_turn_is_told_once_it_has_been_played(clock, stand_ins, words):
    run_out_of_time(past_setup(stand_ins=stand_ins), clock)
    mails = delivered(RED)
    assert said(mails, "Your turn") == {}
    text = said(mails, "You missed a turn")[RED]
    assert words in text
    assert "1 in a row" in text
    assert "You rolled" in text


@pytest.mark.parametrize(
    ("stand_ins", "headline"), [(True, "A stand-in has your seat"), (False, "You are out")]
)
def test_a_third_miss_is_told_as_what_it_cost(clock, stand_ins, headline):
    table = past_setup(3, stand_ins=stand_ins)
    Player.objects.filter(seat=0).update(misses_in_a_row=2)
    run_out_of_time(table, clock)
    assert "You missed 3 turns in a row" in said(delivered(), headline)[RED]


def test_a_game_that_never_filled_says_so(clock):
    seating.create_game(make_user("red"), Setup())
    clock.shift(timedelta(days=14))
    sweep_now()
    assert "still free after 14 days" in said(delivered(), "Game closed")[RED]


class TestOffers:
    @pytest.fixture
    def offer(self):
        table = arrange(past_setup(), hands={0: cards(wood=20), 1: cards(ore=1)})
        without_mail_so_far(table)
        red = table.players[0].user
        return lambda wood: offers.make(table.game.pk, red, cards(wood=wood), cards(ore=1))[1]

    def test_many_offers_bring_one_mail_that_lists_them(self, offer, clock):
        for wood in range(1, 6):
            offer(wood)
        clock.shift(DELAY)
        text = said(delivered(), "Trade offer")[BLUE]
        assert "red offers 1 wood for your 1 ore." in text
        assert "red offers 5 wood for your 1 ore." in text

    def test_a_trickle_of_offers_is_no_flood_either(self, offer, clock):
        mails = []
        for wood in range(1, 11):
            offer(wood)
            clock.shift(DELAY)
            mails += delivered()
        assert len(mails) == 4

    def test_a_withdrawn_offer_brings_none(self, offer, clock):
        made = offer(1)
        offers.withdraw(made.game_id, make_user("red"), made.pk)
        clock.shift(DELAY)
        assert delivered() == []

    def test_only_whoever_can_still_pay_is_mailed(self, clock):
        table = without_mail_so_far(past_setup(3))
        offers.make(table.game.pk, make_user("red"), cards(wood=1), cards(ore=1))
        arrange(table, hands={2: cards()})
        clock.shift(DELAY)
        assert list(said(delivered(), "Trade offer")) == [BLUE]

    def test_nor_does_one_from_a_blocked_player(self, offer, clock):
        blocking.block(make_user("blue"), make_user("red"))
        offer(1)
        clock.shift(DELAY)
        assert delivered() == []


class TestInvitations:
    def invite(self, name="red"):
        host, _ = make_user(name), make_user("blue")
        game = seating.create_game(host, Setup(seats=3, is_public=False)).game
        invitations.invite(game.pk, host, "blue")
        return game

    def test_it_gives_the_clock_and_says_how_long_the_seat_is_held(self):
        until = self.invite().invitations.get().held_until
        text = " ".join(said(delivered(), "Invitation")[BLUE].split())
        assert "You have 2 days for each turn." in text
        assert f"A seat is held for you until {until:%A} {until.day} {until:%B, %H:%M} UTC." in text

    def test_it_names_the_host_and_leads_to_the_game(self):
        game = self.invite()
        text = said(delivered(), "Invitation")[BLUE]
        assert "red invites you to a game for 3" in text
        assert f"%2Fgames%2F{game.pk}%2F" in text

    @pytest.mark.parametrize("event", ["joined", "declined", "cancelled", "blocked", "unchecked"])
    def test_it_is_dropped_when_there_is_no_point(self, event):
        game, red, blue = self.invite(), make_user("red"), make_user("blue")
        {
            "joined": lambda: seating.join(game.pk, blue),
            "declined": lambda: invitations.decline(game.pk, blue),
            "cancelled": lambda: seating.cancel(game.pk, red),
            "blocked": lambda: blocking.block(blue, red),
            "unchecked": lambda: EmailAddress.objects.create(user=blue, email=BLUE),
        }[event]()
        assert delivered(BLUE) == []

    @pytest.mark.parametrize(("hosts", "mails"), [(["red"] * 6, 3), ([*"abcdefghijkl"], 10)])
    def test_they_cannot_flood_someone(self, hosts, mails):
        for host in hosts:
            self.invite(host)
        assert len(delivered(BLUE)) == mails
