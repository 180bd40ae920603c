"""What an app above adds to the site, and its messages."""

import json
import os
import subprocess
import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import MailTopic, User
from games.editions import changes as editions
from games.engine.board_format import board_to_json
from games.maps import built_in_maps
from games.models import GeneralNotice, Target, extensions
from games.models.extensions import Link
from games.notices import registry
from games.notices.general import announce
from games.players import erasure
from games.players.export import export_as_json
from games.staff import actions
from tests.support.arranged import under_way
from tests.support.channels import Pigeon, deliver_all
from tests.support.endings import resign
from tests.support.games import make_user, past_setup
from tests.support.history import client_of
from tests.support.mail import delivered


def tell(*names, occasion="cup-start"):
    users = [make_user(name) for name in names]
    announce(users, occasion, "Cup\nBcc: <x>", "It has <b>begun</b>.", "/the-cup/")


@pytest.mark.parametrize(
    ("hook", "path"),
    [("nav_links", "/rules/"), ("staff_links", "/staff/log/"), ("profile_marks", "/players/red/")],
)
def test_links_are_added_as_text(monkeypatch, hook, path):
    monkeypatch.setattr(extensions, hook, [lambda *_: [Link("<Cups>", "/cups/")]])
    make_user("keeper", is_staff=True)
    page = client_of("keeper").get(path).text
    assert 'href="/cups/"' in page
    assert "&lt;Cups&gt;" in page


def test_jobs_and_routers_that_are_added_at_start_up_are_run_and_served():
    script = """
import django; django.setup()
import ninja
from games.models import extensions
router = ninja.Router(); router.get("/cups")(lambda request: {})
extensions.api_routers.append("__main__.router")
extensions.add_job("cups.run", 5, lambda: 0)
from games.tasks import job_threads, schedule
assert "cups.run" in {job.name for job in job_threads}
assert "games.wake every 5 s" in schedule()
assert django.urls.resolve("/api/v1/cups").url_name != "other_route"
"""
    subprocess.run([sys.executable, "-c", script], check=True, env=os.environ)


def test_a_shared_map_can_be_played_on_but_not_removed(monkeypatch):
    data = board_to_json(built_in_maps()["the-sound"]) | {"id": "ours", "name": "Our isles"}
    upload = editions.upload(make_user("red"), json.dumps(data).encode(), "ours", "")
    blue = make_user("blue").pk
    monkeypatch.setattr(extensions, "shared_maps", [lambda pk: [upload.pk] if pk == blue else []])
    assert "Our isles" in client_of("blue").get("/games/new/").text
    assert "Our isles" not in client_of("gold").get("/games/new/").text
    assert (
        client_of("blue").post(f"/editions/{upload.pk}/change/", {"do": "delete"}).status_code
        == 404
    )


def test_it_hears_of_its_games_ends_and_of_accounts_closing():
    calls = []

    def heard(**call):
        calls.append(call)

    signals = extensions.game_ended, extensions.account_suspended, extensions.account_erased
    for signal in signals:
        signal.connect(heard)
    resign(past_setup(), "red")
    game, red, blue = resign(under_way(), "red").game, make_user("red"), make_user("blue")
    actions.suspend(make_user("keeper", is_staff=True), red, "Spam")
    erasure.delete_account(blue)
    for signal in signals:
        signal.disconnect(heard)
    assert [(each["signal"], each.get("game") or each["user"]) for each in calls] == list(
        zip(signals, (game, red, blue), strict=True)
    )


def test_export_and_erasure_cover_what_it_adds(monkeypatch):
    monkeypatch.setattr(extensions, "exports", [lambda user: {"cups": [user.username]}])
    tell("red")
    account = json.loads("".join(export_as_json(make_user("red"))))["account"]
    assert (account["cups"], len(account["bulletins"])) == (["red"], 1)
    erasure.delete_account(make_user("red"))
    assert not GeneralNotice.objects.exists()


def test_a_general_notice_is_mailed_once_and_can_be_unsubscribed_from(client):
    tell("red")
    tell("red")
    [mail] = delivered()
    assert mail.subject == "Cup Bcc: <x>"
    assert "/the-cup/" in mail.body.replace("%2F", "/")
    assert "&lt;b&gt;begun" in mail.alternatives[0].content
    client.post(mail.extra_headers["List-Unsubscribe"].strip("<>"))
    tell("red", occasion="another")
    assert not delivered()


def test_whoever_chose_the_digest_gets_it_in_the_morning(clock):
    User.objects.update(mail_choices={MailTopic.START: "digest"})
    tell("red")
    assert not delivered()
    clock.shift(timedelta(days=1))
    assert len(delivered()) == 1


def test_a_device_gets_it_after_sleep_in_place_of_the_mail(monkeypatch, clock):
    monkeypatch.setattr(registry, "CHANNELS", [pigeon := Pigeon()])
    monkeypatch.setattr("tests.support.channels.CHANNELS", [pigeon])
    User.objects.update(sleep_from=timezone.now().hour, sleep_hours=2, mail_waits=True)
    Target.objects.create(channel=pigeon.name, user=make_user("red"), address="loft")
    tell("red", "blue")
    deliver_all()
    assert (pigeon.taken, [mail.to for mail in delivered()]) == ([], [["blue@example.com"]])
    clock.shift(timedelta(hours=2, minutes=1))
    tell("red")
    deliver_all()
    assert [message.text for _, message in pigeon.taken] == ["It has <b>begun</b>."]
    assert not delivered()
