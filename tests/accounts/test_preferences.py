from datetime import UTC, datetime

import pytest
from django.http import HttpResponse
from django.template import Context, Template
from django.test import Client
from django.utils.functional import SimpleLazyObject

from accounts.mail.unsubscribe import DIGEST, Subscription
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
    **{f"mail_{topic}": "at_once" for topic in MailTopic},
    "mail_offer": "digest",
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
        {"mail_turn": "\x00"},
    ],
)
def test_one_bad_value_saves_nothing(client, ada, bad):
    assert list(client.post("/accounts/settings/", FORM | bad).context["form"].errors) == list(bad)
    assert User.objects.get().time_zone == "UTC"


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
