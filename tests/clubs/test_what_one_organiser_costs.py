"""No organiser fills the list of tournaments, the disk or a member's mailbox."""

from datetime import timedelta

import pytest

from clubs import members
from clubs.models import Tournament
from clubs.tournaments import tournament_changes
from games import tasks
from games.models.setup import Setup
from tests.support.clubs import browser_of, club_of
from tests.support.games import make_user
from tests.support.mail import delivered
from tests.support.tournaments import open_tournament, people, run_job

pytestmark = pytest.mark.django_db


def test_the_list_shows_each_organisers_next_three_and_all_of_the_readers_own():
    [ada], olga = people(1), make_user("olga")
    hers = [open_tournament([]) for _ in range(4)] + [open_tournament([ada])]
    other = tournament_changes.create(
        make_user("otto"), tournament_changes.Terms(name="B", setup=Setup())
    )

    def listed(reader):
        return set(browser_of(reader).get("/tournaments/").context["page"])

    assert listed(None) == {*hers[:3], other}
    assert listed(ada) == {*hers[:3], hers[4], other}
    assert listed(olga) == {*hers, other}


def test_a_tournament_that_is_called_off_gives_up_its_map():
    cancelled, league = open_tournament([]), open_tournament([], is_league=True)
    tournament_changes.cancel(cancelled.pk, cancelled.organiser)
    tournament_changes.call_off(league.pk, Tournament.CalledOff.TOO_FEW)
    next(job for job in tasks.JOBS if job.name == "clubs.tidy").work()
    assert (run_job(cancelled).map_data, run_job(league).map_data) == ({}, {})
    assert Tournament.objects.get(season=2).map_data == league.map_data != {}
    page = browser_of(None).get(cancelled.get_absolute_url())
    assert cancelled.map_name in page.text


def test_handing_a_club_to_and_fro_brings_each_one_mail_a_day(time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000")
    club, ada, ben = club_of("Ada", "Ben")
    for _ in range(2):
        for giver, taker in [(ada, ben), (ben, ada)] * 3:
            members.promote(club.pk, giver, taker.pk, step_down=True)
        time_machine.shift(timedelta(days=1))
        assert sorted(mail.to for mail in delivered()) == [[ada.email], [ben.email]]
