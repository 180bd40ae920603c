import re
from datetime import UTC, datetime

import pytest
from django.http import HttpResponse
from django.template import Context, Template
from django.test import Client
from django.utils.functional import SimpleLazyObject

from accounts.alert_presets import PRESETS
from accounts.mail.unsubscribe import DIGEST, Subscription, turn_off
from accounts.middleware import ReaderMiddleware
from accounts.models import MailChoice, MailTopic, User
from tests.support.mail import member

pytestmark = pytest.mark.django_db
FORM = {
    "time_zone": "Europe/Berlin",
    "sleep_from": 22,
    "sleep_hours": 9,
    "mail_delay_minutes": 10,
    "show_hints": "on",
    "alerts": "daily",
    "by_mail": "on",
}


@pytest.fixture
def ada(client):
    user = member("Ada")
    client.force_login(user)
    return user


def test_settings_are_saved(client, ada):
    client.post("/accounts/settings/", {**FORM, "new_name": "Other", "is_staff": "on"})
    ada.refresh_from_db()
    assert (ada.time_zone, ada.sleep_from, ada.sleep_hours) == ("Europe/Berlin", 22, 9)
    assert (ada.mail_delay_minutes, ada.show_hints, ada.confirm_end_turn) == (10, True, False)
    assert ada.mail_choice(MailTopic.OFFER) == MailChoice.DIGEST
    assert (ada.username, ada.is_staff) == ("Ada", False)


@pytest.mark.parametrize(
    "bad",
    [
        {"sleep_hours": 11},
        {"sleep_from": 24},
        {"mail_delay_minutes": 10**30},
        {"time_zone": "Mars/Olympus"},
        {"alerts": "\x00"},
        {"by_mail": ""},  # with one email a day
    ],
)
def test_one_bad_value_saves_nothing(client, ada, bad):
    assert list(client.post("/accounts/settings/", FORM | bad).context["form"].errors) == list(bad)
    assert User.objects.get().time_zone == "UTC"


def as_shown(client):
    """What a browser would send of the settings page, if nothing were changed."""
    page = client.get("/accounts/settings/").text
    form = page.partition('id="settings"')[2].partition("</form>")[0]
    sent = {}
    for tag in re.findall("<input [^>]*>", form):
        has = dict(re.findall(r'(\w+)="([^"]*)"', tag))
        if has["type"] == "hidden" or " checked" in tag:
            sent[has["name"]] = has.get("value", "on")
    chosen = re.findall(r'<select name="(\w+)".*?value="([^"]*)" selected', form, re.S)
    return {name: value for name, value in sent.items() if name != "stamp"} | dict(chosen)


def alerts_of(user):
    return User.objects.values_list("mail_choices", "quiet_topics", "mail_waits").get(pk=user.pk)


NO_MAIL = dict.fromkeys(MailTopic.values, "never")


def test_saving_for_another_reason_keeps_the_stored_alerts(client, ada):
    for stored, shown in [
        (({}, {}, True), "everything"),
        (({"offer": "digest", "end": "never"}, {}, False), "own"),
        (({}, {"chat": ["end"]}, True), "own"),
        ((NO_MAIL, {}, False), "everything"),
        (({topic: "digest" for topic in MailTopic.values if topic != "news"}, {}, True), "daily"),
    ]:
        User.objects.update(mail_choices=stored[0], quiet_topics=stored[1], mail_waits=stored[2])
        form = as_shown(client)
        reply = client.post("/accounts/settings/", form | {"sleep_hours": 7})
        assert (form["alerts"], reply.status_code, alerts_of(ada)) == (shown, 302, stored)


def test_a_preset_replaces_older_choices_in_every_way(client, ada):
    User.objects.update(mail_choices={"turn": "never"}, quiet_topics={"chat": ["turn"]})
    for key, turn, end, is_end_pushed in [
        ("turns", "at_once", "never", False),
        ("daily", "digest", "digest", True),
        ("everything", "at_once", "at_once", True),
    ]:
        client.post("/accounts/settings/", as_shown(client) | {"alerts": key})
        ada.refresh_from_db()
        assert (ada.mail_choices["turn"], ada.mail_choices["end"]) == (turn, end)
        assert (ada.wants("turn", "chat"), ada.wants("end", "push")) == (True, is_end_pushed)
        assert as_shown(client)["alerts"] == key


def test_email_goes_off_and_on_and_the_preset_stays(client, ada):
    client.post("/accounts/settings/", as_shown(client) | {"alerts": "turns", "by_mail": ""})
    assert alerts_of(ada)[:2] == (NO_MAIL, PRESETS["turns"].quiet_topics())
    client.post("/accounts/settings/", as_shown(client) | {"by_mail": "on"})
    assert alerts_of(ada)[0] == PRESETS["turns"].mail_choices()


def test_a_tab_from_before_an_unsubscribe_does_not_undo_it(client, ada):
    old_tab = as_shown(client)
    turn_off(ada, list(MailTopic))
    assert client.post("/accounts/settings/", old_tab | {"sleep_hours": 7}).status_code == 302
    assert alerts_of(ada)[0] == NO_MAIL


def test_the_page_shows_the_stored_zone_in_few_queries(client, ada, django_assert_max_num_queries):
    User.objects.update(time_zone="Etc/GMT+1")  # with which other names begin
    with django_assert_max_num_queries(8):
        page = client.get("/accounts/settings/").text
    assert re.findall(r'value="(\w+/[^"]*)" selected', page) == ["Etc/GMT+1"]


def shown_to(user, rf, source):
    moments = [datetime(2030, 3, 31, hour, 30, tzinfo=UTC) for hour in (0, 1)]
    request = rf.get("/")
    request.user = user
    view = ReaderMiddleware(
        lambda _: HttpResponse(Template(source).render(Context({"at": moments})))
    )
    return view(request).text


def test_times_show_in_the_readers_zone_across_a_change_of_clocks(rf):
    reader = User(time_zone="Europe/Berlin")
    source = "{% for moment in at %}{{ moment|date:'H:i T' }};{% endfor %}"
    assert shown_to(reader, rf, source) == "01:30 CET;03:30 CEST;"


def test_a_page_without_times_never_loads_the_reader(rf):
    assert shown_to(SimpleLazyObject(lambda: pytest.fail("loaded")), rf, "plain") == "plain"


class TestUnsubscribe:
    def path(self, settings, user, name):
        return Subscription(user, name).link.removeprefix(settings.SITE_URL)

    def off(self, user):
        user.refresh_from_db()
        return {topic for topic in MailTopic if user.mail_choice(topic) == MailChoice.NEVER}

    def test_get_shows_and_a_cookieless_post_acts(self, settings, ada):
        provider, path = Client(enforce_csrf_checks=True), self.path(settings, ada, "offer")
        assert provider.get(path).status_code == 200
        assert self.off(ada) == set()
        assert provider.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
        assert self.off(ada) == {MailTopic.OFFER}

    def test_a_digests_link_stops_what_the_digest_carried(self, settings):
        user = member("Ben", mail_choices={"start": "digest", "end": "digest"})
        Client().post(self.path(settings, user, DIGEST))
        assert self.off(user) == {MailTopic.START, MailTopic.END}

    def test_everything_can_be_stopped(self, settings, ada):
        Client().post(self.path(settings, ada, "offer"), {"everything": ""})
        assert self.off(ada) == set(MailTopic)

    def test_an_altered_link_does_nothing(self, settings, ada):
        path = self.path(settings, ada, "offer").replace("offer", "turn")
        assert Client().post(path).status_code == 404
        assert self.off(ada) == set()
