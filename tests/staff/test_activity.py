from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings

from accounts.cleanup import tidy
from accounts.models import User
from games.staff.activity import DAYS
from games.staff.pruning import prune
from tests.support.games import make_user, start_game
from tests.support.mail import delivered, queued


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
