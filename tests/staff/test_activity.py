from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.conf import settings

from accounts.cleanup import tidy
from accounts.models import User
from games.play import private_messages
from games.staff.activity import DAYS, activity_by_day
from games.staff.pruning import prune
from games.staff.status import site_status
from tests.support.games import make_user, past_setup, start_game
from tests.support.mail import delivered, queued, without_mail_so_far


def test_players_games_and_mails_are_counted_by_day_and_outlast_pruning(staff, time_machine):
    start_game()
    queued("red@example.com")
    mails = len(delivered())
    time_machine.shift(timedelta(days=DAYS - 1))
    make_user("guest", is_guest=True)
    User.objects.create(username="companion", owner=make_user("late"))
    EmailAddress.objects.create(user=User.objects.create(username="unsure"), email="a@example.org")
    tidy(), prune()
    page = staff.get("/staff/")
    quiet = [0] * (DAYS - 2)
    assert mails
    assert [each.counts for each in page.context["activity"]] == [
        [3, *quiet, 1],
        [1, *quiet, 0],
        [mails, *quiet, 0],
    ]
    assert f"version {settings.VERSION}" in page.text


@pytest.mark.parametrize("choice", ["at_once", "digest"])
def test_mail_about_a_private_message_is_in_no_figure(staff, time_machine, choice):
    table = without_mail_so_far(past_setup(seats=3))
    User.objects.update(mail_choices={"message": choice})
    before = activity_by_day()[-1].total
    private_messages.send(table.game.pk, table.players[0].user, table.players[1].user_id, "Peace?")
    mails = []
    for hours in (1, 23):
        time_machine.shift(timedelta(hours=hours))
        assert site_status().mail_backlog == 0
        mails += delivered()
    assert [("Peace?" in each.body, "daily" in each.subject) for each in mails] == [
        (True, choice == "digest")
    ]
    assert activity_by_day()[-1].total == before
