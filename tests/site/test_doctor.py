"""`domination doctor` against real services. Proxies are in test_behind_proxies.py."""

import shutil
import sqlite3
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection

from domination_site.doctor.mail import check_mail
from domination_site.environment import BadSetting
from games.notices.registry import CHANNELS
from tests.support.programs import free_port

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _no_mail_folder(settings, smtp):
    settings.EMAIL_FILE_PATH = None


def doctor(*arguments):
    """Its lines by what they are about. It must fail exactly if one of them does."""
    printed, status = StringIO(), 0
    try:
        call_command("doctor", *arguments, stdout=printed)
    except SystemExit as end:
        status = end.code
    lines = printed.getvalue().splitlines()
    assert status == any(line.startswith("FAIL") for line in lines)
    return {line[6:].partition(":")[0]: line for line in lines}


def assert_only_failure(lines, about, advice):
    assert [name for name, line in lines.items() if line.startswith("FAIL")] == [about]
    assert advice in lines[about]
    assert len(lines) == 6 + len(CHANNELS)


def test_sound_settings_pass_and_nothing_is_left_behind(settings, smtp, redis):
    settings.REDIS_URL = redis.url
    verdicts = [line.split()[0] for line in doctor().values()]
    assert verdicts == ["ok", "ok", "note", "ok", "note", "ok"] + ["ok"] * len(CHANNELS)
    assert "doctor_trial" not in connection.introspection.table_names()
    assert not smtp.messages


def test_the_trial_mail_has_the_headers_of_a_turns(smtp):
    assert doctor("--mail", "op@example.org")["Mail"].startswith("ok")
    [mail] = smtp.to("op@example.org")
    headers = {"List-Unsubscribe", "List-Unsubscribe-Post", "References", "Auto-Submitted"}
    assert headers <= set(mail.keys())


def test_a_wrong_password_is_named_and_not_shown(settings, smtp):
    smtp.login = "club", "right"
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "club", "hunter2"
    lines = doctor()
    assert_only_failure(lines, "Mail", "user and password in EMAIL_URL")
    assert "hunter2" not in lines["Mail"]


def test_a_refused_sender_is_named(smtp):
    smtp.sender_refusal = "553 5.7.1 Sender address rejected"
    assert_only_failure(doctor(), "Mail", "Set EMAIL_FROM")


def test_a_refused_mail_is_blamed_on_the_address_or_the_login(smtp):
    smtp.refusals["op@example.org"] = "550 SMTP AUTH is required"
    assert_only_failure(doctor("--mail", "op@example.org"), "Mail", "another address")


def test_a_mail_server_without_the_tls_asked_for_is_named(settings):
    settings.EMAIL_USE_SSL = True
    assert_only_failure(doctor(), "Mail", "smtp+tls://")


def test_a_public_site_without_email_url_is_named(monkeypatch):
    monkeypatch.setenv("SITE_URL", "https://games.example.org")
    monkeypatch.delenv("EMAIL_URL", raising=False)
    with pytest.raises(BadSetting, match="EMAIL_URL"):
        check_mail(None)


def test_a_missing_redis_is_named(settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    assert_only_failure(doctor(), "Redis", "REDIS_URL")


def test_an_address_that_does_not_answer_is_named(settings, monkeypatch):
    settings.SITE_URL = f"http://127.0.0.1:{free_port()}"
    monkeypatch.setenv("SITE_URL", settings.SITE_URL)
    assert_only_failure(doctor(), "Public address", "correct SITE_URL")


def test_a_data_folder_that_cannot_be_made_is_named(settings, tmp_path):
    (tmp_path / "file").touch()
    settings.DATA_DIR = tmp_path / "file" / "data"
    assert_only_failure(doctor(), "Data folder", "DOMINATION_DATA")


def test_a_disk_that_is_nearly_full_is_named(monkeypatch, tmp_path):
    usage = shutil.disk_usage(tmp_path)._replace(free=5_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert_only_failure(doctor(), "Data folder", "Make room")


def test_an_old_sqlite_matters_only_if_it_holds_the_games(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert ("needs 3.35" in doctor()["Database"]) == (connection.vendor == "sqlite")
