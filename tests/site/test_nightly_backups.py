"""When the site backs itself up, what it keeps, and what it says of that."""

import shutil
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from domination_site.backups import folder, saving, write_backup
from domination_site.backups.nightly import back_up_if_due
from domination_site.doctor import Failure, Note
from domination_site.doctor.backups import check_backups
from games.models import BackupState
from games.models.backups import ERASED_FROM_BACKUPS_DAYS

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)  # a Monday
DAY = timedelta(days=1)
LONG_AGO = NOON - 5000 * DAY


@pytest.fixture(autouse=True)
def host(settings, tmp_path, time_machine):
    """Makes this process the host with that name."""

    def become(name):
        settings.DATA_DIR = tmp_path / name

    time_machine.move_to(NOON, tick=False)
    become("first")
    return become


@pytest.fixture
def ann(transactional_db):
    return User.objects.create(username="ann", date_joined=LONG_AGO)


def put(at, ending=""):
    backup = folder.Backup(at, ending)
    backup.path.parent.mkdir(parents=True, exist_ok=True)
    backup.path.touch()
    return backup


def times():
    return [each.at for each in folder.listed()]


def is_a_problem():
    return "backup" in Client().get("/status.json").json()["problems"]


def test_the_set_is_bounded_and_nothing_outlives_the_stated_time(time_machine):
    upgrade = put(NOON, "-upgrade-abc123")
    (own := upgrade.path.with_name("before the move.backup")).touch()
    for day in range(60):
        time_machine.move_to(now := put(NOON + day * DAY).at, tick=False)
        folder.remove_old(now, LONG_AGO)
        assert now + DAY - times()[0] < ERASED_FROM_BACKUPS_DAYS * DAY
        assert upgrade.path.exists() == (day < 28)
    for hour in (1, 2):
        folder.remove_old(latest := put(now + timedelta(hours=hour)).at, LONG_AGO)
    kept = [NOON + day * DAY for day in (35, 42, 49, *range(53, 60))]
    assert times() == [*kept, latest]
    assert own.exists()


def test_an_upgrade_that_is_tried_again_and_again_keeps_its_first_backup():
    for minute in range(4):
        put(NOON + timedelta(minutes=minute), "-upgrade-abc123")
        folder.remove_repeats("-upgrade-abc123")
    assert times() == [NOON, NOON + timedelta(minutes=3)]


def test_one_host_backs_up_each_night_and_another_takes_over(ann, host, time_machine):
    def look_at(moment, *hosts):
        time_machine.move_to(moment, tick=False)
        for name in hosts:
            host(name)
            back_up_if_due(is_starting=True)

    night = NOON + timedelta(hours=15)
    look_at(NOON, "first", "second")
    look_at(night - timedelta(minutes=1), "second", "first")
    look_at(night, "second", "first")
    assert times() == [NOON, night]
    assert folder.listed()[0].path.stat().st_mode & 0o077 == 0

    look_at(night + DAY + timedelta(hours=1), "second")
    assert times() == []
    with pytest.raises(Note, match=r"1\sday, 1\shour"):
        check_backups()
    look_at(late := night + 40 * DAY, "second")
    assert times() == [late]
    look_at(late, "first")
    assert times() == []  # they would hold erased accounts


def test_an_empty_site_displaces_nothing(transactional_db):
    old = put(NOON - 90 * DAY)
    back_up_if_due()
    assert folder.listed() == [old, (NOON, folder.EMPTY)]
    User.objects.create(username="ann")
    back_up_if_due()
    assert folder.listed() == [old, (NOON, "")]


@pytest.mark.parametrize("fault", ["full disk", "cut short"])
def test_a_backup_that_fails_removes_nothing_is_reported_and_is_tried_again(
    fault, ann, monkeypatch, time_machine
):
    def write_too_little(file):
        write_backup(file)
        file.truncate(file.tell() - 4)

    old = put(NOON - 90 * DAY)
    with monkeypatch.context() as patch:
        if fault == "full disk":
            usage = shutil.disk_usage("/")._replace(free=folder.KEEP_FREE + 100)
            patch.setattr(shutil, "disk_usage", lambda _: usage)
        else:
            patch.setattr(saving, "write_backup", write_too_little)
        back_up_if_due()
    back_up_if_due()
    assert list(folder.backups_folder().iterdir()) == [old.path]
    assert is_a_problem()
    with pytest.raises(Failure, match="MB free" if fault == "full disk" else "damaged"):
        check_backups()

    time_machine.shift(timedelta(minutes=20))
    back_up_if_due()
    assert (len(times()), old.path.exists(), is_a_problem()) == (1, False, False)


@pytest.mark.django_db
def test_no_backup_or_a_stale_one_fails_the_status_and_the_doctor(time_machine):
    User.objects.create(username="ann")
    time_machine.shift(timedelta(hours=2))
    assert is_a_problem()
    BackupState.objects.create(made_at=NOON, file_name=put(NOON).path.name)
    assert not is_a_problem()
    assert "2\N{NO-BREAK SPACE}hours" in check_backups()
    time_machine.shift(timedelta(hours=35))
    assert is_a_problem()
    with pytest.raises(Failure):
        check_backups()


def test_a_site_begun_again_leaves_the_lost_one_s_backups_for_the_whole_time(ann, time_machine):
    User.objects.update(date_joined=NOON)
    lost = [put(NOON - timedelta(hours=hours)) for hours in (90 * 24, 3, 2, 1)]
    for day in (0, 27, 28):
        time_machine.move_to(NOON + day * DAY, tick=False)
        back_up_if_due()
        assert [each.path.exists() for each in lost] == [day < 28] * 4


def test_a_backup_dated_by_a_clock_that_ran_ahead_still_goes_in_time(time_machine):
    ahead = put(NOON + 3650 * DAY)
    for day in range(28):
        time_machine.move_to(now := NOON + day * DAY, tick=False)
        folder.remove_old(put(now).at, LONG_AGO)
        assert ahead.path.exists() == (day < 21)


@pytest.mark.parametrize("days", [1, 6, 8, 3650])
def test_a_clock_that_is_set_back_removes_no_later_backup(days, time_machine):
    later = [put(NOON - day * DAY) for day in range(28)][:days]
    time_machine.move_to(now := NOON - days * DAY, tick=False)
    folder.remove_old(put(now).at, LONG_AGO)
    assert all(each.path.exists() for each in later)


def test_another_host_s_wrong_clock_removes_nothing_and_is_not_called_recent(ann):
    BackupState.objects.create(pk=1, made_at=NOON + 365 * DAY, tried_at=NOON, tried_by="other")
    put(NOON - DAY)
    back_up_if_due()
    assert (times(), is_a_problem()) == ([NOON - DAY], True)


def test_tidying_clears_a_killed_draft_but_not_one_being_made_by_hand(ann, monkeypatch):
    def write_while_the_site_tidies(file):
        folder.remove_old(NOON, LONG_AGO)
        return write_backup(file)

    latest = put(NOON).path
    latest.with_name(f"{folder.DRAFT_PREFIX}killed").touch()
    monkeypatch.setattr(saving, "write_backup", write_while_the_site_tidies)
    call_command("backup", own := latest.with_name("mine.backup"))
    assert set(latest.parent.iterdir()) == {latest, own}
