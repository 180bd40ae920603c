"""What every channel shares, and how mail follows. A pigeon stands for them all."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import partial
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection, connections
from django.utils import timezone

from accounts.models import MailTopic, User
from accounts.outbox import LEASE
from games import tasks
from games.engine.cards import cards
from games.models import Delivery, Game, Notice, Target
from games.notices import sending, target_health
from games.notices.channel import Gone, Refused, Retry
from games.notices.registry import CHANNELS
from games.play import notify, offers, votes
from games.players.erasure import delete_account
from games.players.export import export_as_json
from games.staff.pruning import prune
from games.store import presence
from tests.support.channels import Pigeon, deliver_all
from tests.support.games import arrange, load_dice, make_user, pass_turn, past_setup, sweep_now
from tests.support.mail import delivered, without_mail_so_far
from tests.support.programs import wait_for

pytestmark = pytest.mark.django_db
SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)
SETTINGS = "/accounts/settings/"


@pytest.fixture
def pigeon():
    CHANNELS.append(channel := Pigeon())
    yield channel
    CHANNELS.remove(channel)


class Blue:
    """Has a loft. Red is about to roll, on a clock of two days."""

    def __init__(self, pigeon, clock):
        self.pigeon, self.clock = pigeon, clock
        self.table = without_mail_so_far(past_setup(title="Friday night"))
        self.red, self.user = (player.user for player in self.table.players)
        self.game_id = self.table.game.pk
        self.loft = Target.objects.create(
            channel="pigeon", user=self.user, address="loft", label="The loft"
        )

    def has(self, **fields):
        User.objects.filter(pk=self.user.pk).update(**fields)

    def next_turn(self):
        load_dice(self.table, 3)
        self.table = pass_turn(self.table)

    def after(self, wait=timedelta(0)):
        """The headlines that came by pigeon and by mail."""
        self.clock.shift(wait)
        self.pigeon.taken.clear()
        deliver_all()
        mails = [mail.subject[1:].partition("]")[0] for mail in delivered(self.user.email)]
        return [message.headline for _, message in self.pigeon.taken], mails


@pytest.fixture
def blue(pigeon, clock):
    return Blue(pigeon, clock)


NOTHING, PIGEON, MAIL = ([], []), (["Your turn"], []), ([], ["Your turn"])


def test_each_target_is_told_at_once_and_mail_follows_an_unplayed_turn(blue):
    Target.objects.create(channel="pigeon", user=blue.user, address="roof")
    blue.next_turn()
    assert not Delivery.objects.exists(), "the move did the background's work"
    assert blue.after() == (["Your turn"] * 2, [])
    [(first, message), (second, _)] = sorted(blue.pigeon.taken, key=lambda each: each[0])
    assert (first, second) == ("loft", "roof")
    assert (message.game_name, message.games_waiting) == ("Friday night", 1)
    assert blue.game_id in message.link
    assert "Move by Thursday 3 January" in message.text
    assert blue.after(4 * HOUR - SECOND) == NOTHING
    assert Notice.objects.get().attempts == 0, "the status page would call it late"
    assert blue.after(SECOND) == MAIL
    assert blue.after(HOUR) == NOTHING


def test_no_mail_follows_a_played_turn(blue):
    blue.next_turn()
    assert blue.after() == PIGEON
    assert blue.after(HOUR) == NOTHING
    blue.next_turn()
    assert blue.after(4 * HOUR) == NOTHING


def test_the_wait_follows_the_clock(blue):
    Game.objects.update(turn_time=HOUR)
    blue.next_turn()
    assert blue.after() == PIGEON
    assert (blue.after(11 * MINUTE), blue.after(MINUTE)) == (NOTHING, MAIL)


@pytest.mark.parametrize("failure", [Retry("Busy"), Refused("No"), Gone("Left")])
def test_mail_is_not_held_back_by_a_channel_that_fails(blue, failure):
    blue.pigeon.failures = [failure] * 2
    blue.next_turn()
    assert (blue.after(), blue.after(2 * MINUTE)) == (NOTHING, MAIL)
    assert Target.objects.exists() != isinstance(failure, Gone)


def test_mail_waits_a_moment_for_a_channels_job_and_goes_if_that_never_runs(blue, clock):
    blue.has(mail_delay_minutes=0)
    blue.next_turn()
    assert not delivered(blue.user.email)
    clock.shift(2 * MINUTE)
    assert delivered(blue.user.email)


@pytest.mark.parametrize(
    ("fields", "comes"),
    [
        ({"mail_waits": False}, (["Your turn"], ["Your turn"])),
        ({"quiet_topics": {"push": ["turn"]}}, MAIL),
        ({"quiet_topics": {"chat": ["turn"]}}, PIGEON),
        ({"mail_choices": {"turn": "never"}}, PIGEON),
        ({"refused_email": "blue@example.com"}, PIGEON),
        ({"is_active": False}, NOTHING),
    ],
)
def test_each_way_follows_its_own_choice(blue, fields, comes):
    blue.next_turn()
    blue.has(**fields)
    assert blue.after(2 * MINUTE) == comes


def test_a_muted_game_is_silent_every_way(blue):
    blue.next_turn()
    notify.mute(blue.game_id, blue.user, True)
    assert (blue.after(), blue.after(5 * HOUR)) == (NOTHING, NOTHING)


def test_a_digest_still_comes_in_the_morning(blue):
    blue.has(mail_choices={"turn": "digest"})
    blue.next_turn()
    assert blue.after(2 * MINUTE) == PIGEON
    blue.clock.shift(20 * HOUR)
    assert ["daily email" in mail.subject for mail in delivered(blue.user.email)] == [True]


def test_a_sleeper_is_called_on_waking_and_mailed_later(blue):
    blue.has(sleep_from=11, sleep_hours=8)
    blue.next_turn()
    assert (blue.after(), blue.after(7 * HOUR - SECOND)) == (NOTHING, NOTHING)
    assert (blue.after(SECOND), blue.after(MINUTE)) == (PIGEON, NOTHING)
    assert blue.after(4 * HOUR) == MAIL


def test_a_sleeper_whose_clock_runs_on_is_mailed_at_once(blue):
    blue.next_turn()
    Game.objects.update(turn_time=HOUR, reserve_from=timezone.now() + HOUR)
    blue.has(sleep_from=11, sleep_hours=8)
    assert blue.after(2 * MINUTE) == MAIL


def test_someone_at_the_board_is_called_once_they_leave_or_have_long_done_nothing(blue):
    def look_for(seconds):
        heard = []
        for _ in range(seconds // 10):
            presence.check_in([presence.Call(blue.game_id, blue.user.pk)])
            heard += [each for way in blue.after(10 * SECOND) for each in way]
        return heard

    blue.next_turn()
    assert (look_for(30), blue.after(20 * SECOND)) == ([], PIGEON)
    blue.next_turn(), blue.next_turn()
    assert (look_for(290), look_for(20)) == ([], ["Your turn"])


def test_a_page_whose_question_is_held_gets_a_moment_before_the_call(blue):
    presence.check_in([presence.Call(blue.game_id, blue.user.pk, held=50, revision="0")])
    blue.after(30 * SECOND)
    blue.next_turn()
    assert (blue.after(), blue.after(3 * SECOND)) == (([], []), PIGEON)


def test_a_reminder_goes_every_way_at_once(blue):
    blue.next_turn()
    blue.after(), blue.after(4 * HOUR)
    notify.notify(blue.table.game, [blue.user], MailTopic.REMINDER)
    assert blue.after() == (["Time is running out"], ["Time is running out"])


def test_plain_news_comes_one_way_and_a_question_is_followed_by_mail(blue):
    notify.notify(blue.table.game, [blue.user], MailTopic.START)
    assert (blue.after(), blue.after(5 * HOUR)) == ((["Game started"], []), NOTHING)
    assert Notice.objects.get().outcome == "elsewhere"
    votes.vote_to_pause(blue.game_id, blue.red, True)
    assert (blue.after(), blue.after(3 * HOUR)) == ((["Pause the game?"], []), NOTHING)
    assert blue.after(HOUR) == ([], ["Pause the game?"])


def test_offers_bring_one_call_and_whoever_was_called_hears_of_a_withdrawal(blue):
    arrange(blue.table, hands={0: cards(ore=3), 1: cards(wood=3)})
    made = [offers.make(blue.game_id, blue.red, cards(ore=n), cards(wood=1))[1] for n in (1, 2)]
    blue.clock.shift(SECOND)
    assert blue.after() == (["Trade offer"], [])
    offers.withdraw(blue.game_id, blue.red, made[0].pk)
    assert (blue.after(), blue.after(5 * MINUTE)) == ((["Offer withdrawn"], []), NOTHING)
    assert blue.after(4 * HOUR) == ([], ["Trade offer"])


def test_a_target_rests_as_long_as_it_asks_and_keeps_its_order(blue):
    blue.has(mail_choices=dict.fromkeys(MailTopic.values, "never"))
    blue.pigeon.failures = [Retry("Slow down", after=5 * MINUTE)]
    notify.notify(blue.table.game, [blue.user], MailTopic.START)
    blue.next_turn()
    assert (blue.after(), blue.after(5 * MINUTE - SECOND)) == (NOTHING, NOTHING)
    assert blue.after(SECOND) == (["Game started", "Your turn"], [])
    assert Target.objects.get().failures == 0


def test_a_target_is_given_up_only_after_a_day_of_failures(blue):
    blue.pigeon.failures = [Retry("Down")] * 100
    notify.notify(blue.table.game, [blue.user], MailTopic.START)
    for _ in range(24):
        blue.after(HOUR)
    assert Target.objects.get().failures > target_health.GIVE_UP_FAILURES
    blue.after(HOUR)
    assert not Target.objects.exists()


def test_a_worker_that_dies_in_mid_send_loses_nothing(blue):
    blue.has(mail_choices={"turn": "never"})
    blue.pigeon.failures = [SystemExit()]
    blue.next_turn()
    with pytest.raises(SystemExit):
        deliver_all()
    assert (blue.after(), blue.after(LEASE)) == (NOTHING, PIGEON)


@pytest.mark.django_db(transaction=True)
def test_two_workers_do_not_both_send(blue):
    for number in range(20):
        Target.objects.create(channel="pigeon", user=blue.user, address=str(number))
    blue.next_turn()
    together = threading.Barrier(2, timeout=60)

    def work(_):
        together.wait()
        try:
            sending.send_due(blue.pigeon)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(work, range(2)))
    addresses = [address for address, _ in blue.pigeon.taken]
    assert len(addresses) == len(set(addresses)) == 21


@pytest.mark.django_db(transaction=True)
def test_a_channel_that_hangs_delays_no_other_and_no_move(blue, clock):
    hung, let_go = threading.Event(), threading.Event()
    blue.pigeon.send = lambda *_: (hung.set(), let_go.wait(60))
    aside = tasks.JobThread(tasks.Job("pigeon", 1, partial(sending.send_due, blue.pigeon)))
    blue.next_turn()
    try:
        aside.wake()
        wait_for(hung.is_set, "the pigeon to hang")
        clock.shift(2 * MINUTE)
        assert delivered(blue.user.email)
        blue.next_turn()
    finally:
        let_go.set()
        aside.thread.submit(connections.close_all).result()


@pytest.mark.django_db(transaction=True)
def test_a_target_that_hangs_holds_up_only_its_own_news(blue):
    hung, let_go, send = [], threading.Event(), blue.pigeon.send

    def hang_at_the_loft(target, message):
        if target.address == "loft":
            hung.append(message.headline)
            let_go.wait(120)
        send(target, message)

    blue.pigeon.send = hang_at_the_loft
    Target.objects.create(channel="pigeon", user=blue.red, address="roof")
    aside = tasks.JobThread(tasks.Job("pigeon", 1, partial(sending.send_due, blue.pigeon)))
    notify.notify(blue.table.game, [blue.user], MailTopic.START)
    blue.next_turn()
    try:
        aside.wake()
        wait_for(lambda: hung, "the loft to hang")
        notify.notify(blue.table.game, [blue.red], MailTopic.START)
        wait_for(lambda: blue.pigeon.taken, "later news to reach the roof")
        assert (hung, blue.pigeon.taken[0][0]) == (["Game started"], "roof")
    finally:
        let_go.set()
        aside.thread.submit(connections.close_all).result()
    assert hung == ["Game started", "Your turn"]
    assert Delivery.objects.filter(outcome="sent").count() == 3


def test_a_test_goes_to_each_of_ones_own_targets_and_says_how_it_fared(blue, client):
    Target.objects.create(channel="pigeon", user=blue.user, address="roof", label="The roof")
    Target.objects.create(channel="pigeon", user=blue.red, address="red's")
    blue.pigeon.failures = [Retry("A hawk took it.")]
    client.force_login(blue.user)
    page = client.post(f"{SETTINGS}test/", follow=True).text
    assert "reach The loft. A hawk took it." in page
    assert "on its way to The roof." in page
    assert [address for address, _ in blue.pigeon.taken] == ["roof"]


def test_targets_are_exported_without_their_secrets_and_erased(blue):
    Target.objects.create(channel="pigeon", game=blue.table.game, added_by=blue.user, address="s3")
    blue.next_turn(), blue.after()
    text = "".join(export_as_json(blue.user))
    listed = json.loads(text)["account"]["devices_and_hooks"]
    assert [(each["label"], each["game"]) for each in listed] == [
        ("The loft", None),
        ("", blue.game_id),
    ]
    assert '"loft"' not in text
    delete_account(blue.user)
    assert Target.objects.count() == Delivery.objects.count() == 0


def test_old_deliveries_and_the_hooks_of_games_long_over_are_pruned(blue, clock):
    Target.objects.create(channel="pigeon", game=blue.table.game, added_by=blue.user)
    blue.next_turn(), blue.after()
    prune()
    assert (Target.objects.count(), Delivery.objects.count()) == (2, 1)
    votes.vote_to_call_off(blue.game_id, blue.red), votes.vote_to_call_off(blue.game_id, blue.user)
    clock.shift(timedelta(days=31))
    prune()
    assert (Target.objects.get(), Delivery.objects.count()) == (blue.loft, 0)


def problems_and_doctors_line(client):
    sweep_now()
    printed = StringIO()
    with suppress(SystemExit):
        call_command("doctor", stdout=printed)
    [line] = [line for line in printed.getvalue().splitlines() if "Pigeon:" in line]
    problems = client.get("/status.json").json()["problems"]
    return [name for name in problems if name.startswith("pigeon")], line


def test_staff_learn_of_a_job_that_does_not_run(blue, client, clock):
    blue.next_turn()
    sending.fan_out_new()
    assert problems_and_doctors_line(client)[0] == []
    clock.shift(11 * MINUTE)
    problems, line = problems_and_doctors_line(client)
    assert (problems, line[:4]) == (["pigeon"], "FAIL")
    client.force_login(make_user("keeper", is_staff=True))
    assert "Nothing is sending it" in client.get("/staff/").text


def test_staff_learn_of_a_channel_that_fails_for_many_but_not_of_a_few_dead_addresses(blue, client):
    def fails_thrice_for(name):
        target = Target.objects.create(channel="pigeon", user=make_user(name))
        for _ in range(3):
            target_health.note_failure(blue.pigeon, Target.objects.get(pk=target.pk), Retry("Fog."))

    for name in "abcd":
        fails_thrice_for(name)
    problems, line = problems_and_doctors_line(client)
    assert (problems, line[:2], line[-2:]) == ([], "ok", "4.")
    fails_thrice_for("e")
    problems, line = problems_and_doctors_line(client)
    assert (problems, line[:4], "Fog" in line) == (["pigeon_failing"], "FAIL", True)

    blue.clock.shift(23 * HOUR)
    for _ in range(target_health.GIVE_UP_FAILURES):
        blue.clock.shift(10 * MINUTE)
        for target in Target.objects.filter(failures__gt=0):
            target_health.note_failure(blue.pigeon, target, Retry("Fog."))
    assert Target.objects.count() == 6, "the site's own fault cost players their targets"
    target_health.note_success(blue.loft)
    assert problems_and_doctors_line(client)[0] == []
