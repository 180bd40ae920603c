from datetime import timedelta

import pytest

from accounts.models import MailTopic, User
from games.models import Digest, Game
from games.notices.email.sending import send_due
from tests.support.games import make_user, pass_turn, past_setup
from tests.support.mail import delivered
from tests.support.smtp import text_of

pytestmark = pytest.mark.django_db
BLUE = "blue@example.com"


@pytest.fixture(autouse=True)
def blue():
    choices = dict.fromkeys(MailTopic.values, "digest")
    return make_user("blue", mail_choices=choices, time_zone="America/New_York")


def blue_to_move(clock, title, **setup):
    table = pass_turn(past_setup(title=title, **setup))
    clock.shift(timedelta(minutes=2))
    return table


def at(clock, moment):
    clock.move_to(f"{moment} +0000", tick=False)
    return delivered(BLUE)


def test_a_days_notices_come_as_one_mail_at_eight_in_the_readers_zone(clock):
    blue_to_move(clock, "First"), blue_to_move(clock, "Second")
    assert delivered(BLUE) == at(clock, "2030-01-01 12:59") == []
    [mail] = at(clock, "2030-01-01 13:00")
    assert mail.subject == "Your daily email: it is your turn in 2 games"
    order = ["Your turn: First", "Your turn: Second", "Game started: First"]
    assert sorted(order, key=mail.body.index) == order
    assert ".digest:" in mail.extra_headers["List-Unsubscribe"]
    assert at(clock, "2030-01-02 13:00") == []


def test_it_comes_on_waking_and_follows_the_clocks_changing(clock):
    User.objects.update(sleep_from=22, sleep_hours=8)
    clock.move_to("2030-03-09 20:00 +0000", tick=False)
    blue_to_move(clock, "Spring")
    assert delivered(BLUE) == at(clock, "2030-03-10 09:59") == []
    assert len(at(clock, "2030-03-10 10:00")) == 1


def test_it_leaves_out_a_turn_played_since_and_is_not_sent_empty(clock):
    User.objects.update(mail_choices={"turn": "digest", "start": "never"})
    table = blue_to_move(clock, "First")
    send_due()
    pass_turn(table)
    assert at(clock, "2030-01-01 13:00") == []
    assert Digest.objects.get(user__username="blue").outcome == "stale"


def test_a_turn_that_would_be_lost_by_morning_is_told_at_once(clock):
    blue_to_move(clock, "Blitz", turn_time=timedelta(minutes=20))
    assert [mail.subject for mail in delivered(BLUE)] == ["[Your turn] Blitz"]


def test_a_notice_that_just_misses_a_digest_goes_in_the_next(clock):
    clock.move_to("2030-01-01 12:57:30 +0000", tick=False)
    blue_to_move(clock, "Late")
    assert delivered(BLUE) == at(clock, "2030-01-01 13:00") == []
    assert len(at(clock, "2030-01-02 13:00")) == 1


def test_it_outlasts_an_outage_and_an_unreadable_game(clock, smtp):
    blue_to_move(clock, "Broken"), blue_to_move(clock, "Whole")
    send_due()
    Game.objects.filter(title="Broken").update(house_rules=["damaged"])
    smtp.stop()
    at(clock, "2030-01-01 13:00")
    smtp.start()
    at(clock, "2030-01-01 13:01")
    [mail] = smtp.to(BLUE)
    assert "Your turn: Whole" in text_of(mail)
