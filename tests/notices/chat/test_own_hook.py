"""A player's own hook: the page, the API, the news, and being switched off."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import AccountMail
from games.models import Target
from games.notices.channel import Failure, Post
from games.notices.chat import hooks
from games.notices.chat.channel import Chat
from tests.support.api import Caller
from tests.support.channels import deliver_all
from tests.support.chat import REPLY_BODY
from tests.support.games import make_user, pass_turn, past_setup
from tests.support.history import client_of

pytestmark = pytest.mark.django_db

PAGE = "/accounts/chat-app/"


def send(name="blue", **fields):
    return client_of(name).post(PAGE, fields, follow=True).text


@pytest.mark.parametrize("kind", ["discord", "slack", "ntfy"])
def test_a_pasted_address_is_tested_and_then_calls_its_player(chat_service, kind):
    table = past_setup(title="Café *night* & <more>")
    deliver_all()
    url = chat_service.url("s3cret", kind)
    page = send(url=url)
    if kind == "ntfy":
        assert "Which app is it for?" in page
        page = send(url=url, kind=kind)
    assert "is connected" in page
    assert "s3cret" not in page + client_of("blue").get("/accounts/settings/").text
    pass_turn(table)
    deliver_all()
    test, turn = chat_service.texts("s3cret")
    assert "A test" in test
    assert "Café *night* & <more>" in turn
    assert f"/games/{table.game.pk}/" in turn.replace("%2F", "/")


def test_a_new_password_switches_the_hook_off_until_its_owner_tests_it(chat_service):
    table = past_setup()
    send(url=chat_service.url("intruder"))
    blue = table.players[1].user
    blue.set_password("taken back at last")
    blue.save()
    pass_turn(table)
    deliver_all()
    assert len(chat_service.texts("intruder")) == 1, "more than the test came"
    assert "details changed" in AccountMail.objects.get(subject__contains="switched off").text
    assert "details changed" in client_of("blue").get(PAGE).text
    send(do="test", hook=Target.objects.get().pk)
    assert Target.objects.get().switched_off_at is None


def test_a_discord_forum_is_said_to_need_a_thread_and_works_with_one(chat_service):
    chat_service.forums.add("forum")
    assert "?thread_id=" in send(url=chat_service.url("forum"))
    assert not Target.objects.exists()
    send(url=f"{chat_service.url('forum')}?thread_id=12")
    assert [post.query for post in chat_service.posts] == ["thread_id=12&wait=true"]
    chat_service.answers["forum"] = 400
    page = send(do="test", hook=Target.objects.get().pk)
    assert "status 400" in page
    assert "thread" not in page


def test_an_address_that_fails_its_test_says_why_and_leaves_the_old_one(chat_service, caplog):
    send(url=chat_service.url("old"))
    chat_service.answers["s3cret"] = 404
    page = send(url=chat_service.url("s3cret"))
    assert "mistyped, or was deleted (status 404)" in page
    assert REPLY_BODY.decode() not in page
    assert "s3cret" not in caplog.text
    assert Target.objects.get().address == chat_service.url("old")
    send(url=chat_service.url("new"))
    assert Target.objects.get().address == chat_service.url("new")
    send(do="remove")
    assert not Target.objects.exists()


def test_send_a_test_tries_an_address_that_was_typed_in(chat_service):
    assert 'form="hook-address"' in send(url=chat_service.url("old"))
    send(do="test", url="")
    send(do="test", url=chat_service.url("new"))
    assert [len(chat_service.texts(each)) for each in ("old", "new")] == [2, 1]
    assert Target.objects.get().address == chat_service.url("new")


def test_the_test_in_the_settings_saves_them_first_or_says_what_is_wrong(chat_service):
    send(url=chat_service.url("mine"))
    blue, test = client_of("blue"), "/accounts/settings/test/"
    page = blue.get("/accounts/settings/")
    assert f'form="settings" formaction="{test}" name="with_settings"' in page.text
    shown = {each.name: each.value() for each in page.context["form"] if each.value() is not None}
    fields = {**shown, "sleep_hours": 7, "with_settings": ""}

    refused = blue.post(test, {**fields, "time_zone": "Nowhere"})
    assert "Nothing was saved" in refused.text
    assert (refused.context["form"]["sleep_hours"].value(), len(chat_service.texts("mine"))) == (
        "7",
        1,
    )
    blue.post(test, fields)
    assert (make_user("blue").sleep_hours, len(chat_service.texts("mine"))) == (7, 2)


def test_an_old_tab_does_not_disconnect_a_newer_hook(chat_service):
    send(url=chat_service.url("old"))
    seen = Target.objects.get().pk
    send(url=chat_service.url("new"))
    assert "so we kept that one" in send(do="remove", hook=seen)
    assert "is disconnected" in send(do="remove", hook=Target.objects.get().pk)
    assert not Target.objects.exists()


def test_the_api_sets_shows_and_removes_it(chat_service, network):
    blue, url = Caller("blue"), chat_service.url("topic", "ntfy")
    network.names["ntfy.example"] = ["10.0.0.1"]
    for wrong, cause in [(url, "kind"), ("https://ntfy.example/a", "private"), ("", "web address")]:
        reply = blue.send("PUT", "me/webhook", {"url": wrong})
        assert (reply.status_code, cause in reply.json()["error"]) == (422, True)
    assert network.dialled == []
    shown = {"status": "working", "kind": "ntfy", "host": "127.0.0.1", "last_error": None}
    assert blue.send("PUT", "me/webhook", {"url": url, "kind": "ntfy"}).json() == shown
    assert blue.get("me/webhook").json() == shown
    blue.send("DELETE", "me/webhook")
    assert blue.get("me/webhook").json()["status"] == "none"


def test_tests_are_limited_across_page_and_api(chat_service):
    url = chat_service.url("a")
    for _ in range(hooks.TESTS.times):
        hooks.TESTS.spend(make_user("blue").pk)
    assert "many test messages" in send(url=url)
    assert Caller("blue").send("PUT", "me/webhook", {"url": url}).status_code == 429
    assert chat_service.calls == 0


@pytest.mark.parametrize(("status", "calls"), [(404, 1), (403, 3), (302, 3), (500, 10)])
def test_a_failing_hook_is_switched_off_and_its_owner_mailed_once(
    chat_service, time_machine, status, calls
):
    send(url=chat_service.url("s3cret"))
    chat_service.answers["s3cret"] = status
    for number in range(12):
        hooks.post(Target.objects.get(), str(number), Post("Hello", "", "https://a.b/"))
        deliver_all()
        time_machine.move_to(timezone.now() + timedelta(hours=3))
    assert chat_service.failures == calls
    mail = AccountMail.objects.get()
    assert (mail.address, "switched off" in mail.subject) == ("blue@example.com", True)
    assert f"status {status}" in mail.text
    assert "s3cret" not in mail.text + mail.html
    assert "Switched off" in client_of("blue").get("/accounts/settings/").text

    assert "didn’t arrive" in send(do="test")
    chat_service.answers.clear()
    assert "switched on again" in send(do="test")
    assert (Target.objects.get().switched_off_at, AccountMail.objects.count()) == (None, 1)


def test_a_group_without_a_game_is_posted_to_once_and_after_the_wait_asked_for(
    chat_service, time_machine
):
    hook = hooks.make_hook(make_user("red"), chat_service.url("club"))
    hook.added_by, hook.details["page"] = make_user("red"), "/club/"
    hook.save()
    chat_service.answers["club"], chat_service.retry_after = 429, 120
    for _ in range(2):
        hooks.post(hook, "spring", Post("Spring", "It has begun.", "https://a.b/"))
    deliver_all()
    chat_service.answers.clear()
    for expected in (0, 1, 1):
        time_machine.move_to(timezone.now() + timedelta(seconds=70))
        deliver_all()
        assert chat_service.texts("club")[1:] == ["Spring\nIt has begun.\nhttps://a.b/"] * expected


def test_the_doctor_names_the_exceptions_and_misses_the_certificates(
    chat_service, monkeypatch, tmp_path
):
    (authorities := tmp_path / "all.pem").touch()
    monkeypatch.setenv("SSL_CERT_FILE", str(authorities))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    assert chat_service.allow in Chat().check()
    authorities.unlink()
    with pytest.raises(Failure, match="ca-certificates"):
        Chat().check()
