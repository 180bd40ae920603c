from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.models import BackupState, Game, Notice, StaffAction
from games.notices.email.sending import send_due
from games.notices.registry import CHANNELS
from games.play.clocks import outages
from tests.support.games import past_setup, start_game, sweep_now

pytestmark = pytest.mark.usefixtures("staff")


def monitor():
    answer = Client().get("/status.json")
    assert answer.status_code == (200 if answer.json()["ok"] else 503)
    return answer.json()


def test_a_site_at_work_is_well_even_with_mail_held_back_by_choice(staff):
    start_game()
    sweep_now(), send_due()
    assert Notice.objects.filter(due_at__isnull=False).exists()
    assert monitor() == {
        "ok": True,
        "problems": [],
        "seconds_since_sweep": 0,
        "mail_backlog": 0,
        "oldest_mail_seconds": None,
        "overdue_games": 0,
        "unreadable_games": 0,
        "channel_backlogs": {channel.name: 0 for channel in CHANNELS},
    }
    assert "All is well" in staff.get("/staff/").text


def test_a_sweep_that_never_ran_or_stopped_is_a_problem(time_machine):
    assert monitor()["problems"] == ["sweep"]
    sweep_now()
    time_machine.shift(timedelta(minutes=3))
    assert (monitor()["problems"], monitor()["seconds_since_sweep"]) == (["sweep"], 180)


def test_stuck_mail_shows_with_its_age_and_cause_and_can_be_dropped(staff, smtp, time_machine):
    start_game()
    Notice.objects.filter(topic="turn").delete()
    smtp.refusals["blue@example.com"] = "452 Try much later"
    for _ in range(2):
        send_due()
        time_machine.shift(timedelta(minutes=20))
    sweep_now()
    figures = monitor()
    assert figures["problems"] == ["mail"]
    assert (figures["mail_backlog"], figures["oldest_mail_seconds"]) == (1, 2400)
    assert "452 Try much later" in staff.get("/staff/").text
    staff.post(f"/staff/mail/notice/{Notice.objects.get(outcome='').pk}/drop/")
    assert monitor()["ok"]
    assert StaffAction.objects.get().kind == "drop_mail"


def test_overdue_and_unreadable_games_are_counted_and_listed(staff, time_machine):
    game = past_setup().game
    Notice.objects.all().delete()
    time_machine.move_to(game.due_at + timedelta(minutes=3), tick=False)
    outages.beat()
    BackupState.objects.create(made_at=timezone.now())
    assert monitor()["problems"] == ["overdue_games"]
    Game.objects.update(house_rules=["damaged"])
    sweep_now()
    assert monitor()["problems"] == ["unreadable_games"]
    assert f"/staff/games/{game.pk}/" in staff.get("/staff/").text


def test_search_finds_players_and_games(staff):
    game = start_game().game
    assert "blue@example.com" in staff.get("/staff/", {"q": "BLU"}).text
    assert staff.get("/staff/", {"q": game.pk}).url == f"/staff/games/{game.pk}/"
    assert staff.get("/staff/", {"q": "\x00"}).context["search"].errors
