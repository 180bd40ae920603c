"""Chromium runs the real scripts and service worker. Only its line to Google is stood in for."""

import json
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.models import PushKey, Target
from games.notices.push.keys import site_key
from tests.support.browser import assert_accessible, launch
from tests.support.channels import deliver_all
from tests.support.games import make_user, pass_turn, past_setup, start_game, take_income
from tests.support.programs import wait_for

# Subscribing would call Google, and a tab has no badge to read.
STAND_INS = """
const subscription = {
  toJSON: () => JSON.parse(localStorage.subscription),
  unsubscribe: async () => localStorage.removeItem("subscription"),
};
PushManager.prototype.getSubscription = async () => localStorage.subscription && subscription;
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.subscription = await subscribeAtLoopback(applicationServerKey);
  return subscription;
};
navigator.setAppBadge = async (count) => { window.badge = count; };
"""
IPHONE_TAB = "delete window.PushManager; navigator.standalone = false;"
SHOWN = """async () => {
  const shown = await (await navigator.serviceWorker.ready).getNotifications();
  return shown.map(({ title, body }) => [title, body]);
}"""
# Chromium forgets a notification that is asked for while it is still on its way to the screen.
WATCH_WORKER = """() => {
  self.hasShown = false;
  navigator.setAppBadge = async (count) => { self.badge = count; };
  registration.showNotification = async (...given) => {
    await ServiceWorkerRegistration.prototype.showNotification.apply(registration, given);
    self.hasShown = true;
  };
}"""
# Nothing makes Chromium end one, so the event is made up. It is as bare as Firefox has sent it.
END_SUBSCRIPTION = """async (next) => {
  let key, work;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    key = applicationServerKey;
    return { toJSON: () => next };
  };
  const event = new ExtendableEvent("pushsubscriptionchange");
  event.waitUntil = (promise) => { work = promise; };
  dispatchEvent(event);
  await work;
  return key;
}"""
OFFER = "Do you want an alert when it’s your turn?"


@pytest.fixture(scope="module")
def browser(browser):
    """Only the whole Chromium shows notifications."""
    with launch(browser.browser_type) as chromium:
        yield chromium


@pytest.fixture
def phone(ada, new_page, push_service):
    def subscribe(key):
        page.subscription = push_service.subscribe(key)
        keys = dict(page.subscription.fields)
        return json.dumps({"endpoint": keys.pop("endpoint"), "keys": keys})

    page = new_page(ada, phone=True, permissions=["notifications"])
    page.expose_function("subscribeAtLoopback", subscribe)
    page.add_init_script(STAND_INS)
    return page


def until(page, condition):
    """Playwright hears the browser only while it is being called."""
    return wait_for(lambda: page.evaluate("0") or condition(), "the browser", 30)


def deliver(page, origin, plaintext):
    devtools, found = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    registration = until(page, lambda: found)[0]["registrationId"]
    message = {"origin": origin, "registrationId": registration, "data": plaintext.decode()}
    [worker] = page.context.service_workers
    worker.evaluate(WATCH_WORKER)
    devtools.send("ServiceWorker.deliverPushMessage", message)
    until(page, lambda: worker.evaluate("self.hasShown"))


def turn_on_in_settings(page):
    page.goto("/accounts/settings/")
    page.get_by_role("button", name="Get alerts on this device").click()
    expect(page.get_by_text("This device", exact=True)).to_be_visible()


def test_from_the_offer_to_a_notification_and_its_clearing(ada, phone, live_server, monkeypatch):
    monkeypatch.setattr("games.notices.short_text.LONGEST_LOOK", timedelta(0))
    table = take_income(past_setup(users=[ada, make_user("Bob")], title="Club"))
    ada.confirm_end_turn = False
    ada.save()
    phone.goto(f"/games/{table.game.pk}/")
    expect(phone.get_by_text(OFFER)).to_be_hidden()
    phone.get_by_role("button", name="End turn").click()
    expect(phone.get_by_text(OFFER)).to_be_visible()
    assert_accessible(phone)
    phone.get_by_role("button", name="Alert me").click()
    expect(phone.get_by_text("Alerts are on for this device.")).to_be_visible()

    phone.goto("/rules/")
    until(phone, lambda: phone.evaluate("window.badge") == 0)
    ada.notices.all().delete()
    table = pass_turn(table)
    deliver_all()
    [push] = phone.subscription.received
    [worker] = phone.context.service_workers
    deliver(phone, live_server.url, push.plaintext)
    until(phone, lambda: worker.evaluate("self.badge") == 1)
    assert phone.evaluate(SHOWN) == [["Your turn · Club", push.notification["body"]]]

    deliver(phone, live_server.url, push.plaintext.replace(b"Your turn", b"Newer"))
    until(phone, lambda: [title for title, _ in phone.evaluate(SHOWN)] == ["Newer · Club"])

    # A made-up tap may open no window, so the worker's request for one is read instead.
    opened = worker.evaluate("""async () => {
      const [notification] = await registration.getNotifications();
      const tap = new NotificationEvent("notificationclick", { notification });
      tap.waitUntil = () => {};
      return new Promise((resolve) => { clients.openWindow = resolve; dispatchEvent(tap); });
    }""")
    assert opened.startswith(f"{live_server.url}/games/{table.game.pk}/")
    until(phone, lambda: phone.evaluate(SHOWN) == [])

    deliver(phone, live_server.url, push.plaintext)
    until(phone, lambda: phone.evaluate(SHOWN))
    take_income(table)
    phone.goto(opened)
    until(phone, lambda: phone.evaluate("window.badge") == 1 and phone.evaluate(SHOWN) == [])
    phone.get_by_role("button", name="End turn").click()
    until(phone, lambda: phone.evaluate("window.badge") == 0)
    expect(phone.get_by_text(OFFER)).to_be_hidden()

    deliver(phone, live_server.url, b"not JSON")
    until(phone, lambda: phone.evaluate(SHOWN) == [["Domination", "A game has news."]])


def test_a_device_renews_itself_and_is_removed_in_settings(phone):
    turn_on_in_settings(phone)
    assert_accessible(phone)
    for mishap in (lambda: phone.evaluate("localStorage.clear()"), PushKey.objects.all().delete):
        until(phone, lambda: phone.evaluate("window.badge") == 0)
        old = Target.objects.get().address
        mishap()
        phone.reload()
        until(phone, lambda old=old: Target.objects.exclude(address=old).exists())
        assert Target.objects.get().address == phone.subscription.fields["endpoint"]
        assert phone.subscription.site_key == site_key().public
        phone.wait_for_load_state("networkidle")
        phone.reload()
    phone.get_by_role("button", name="Remove").click()
    expect(phone.get_by_role("button", name="Get alerts on this device")).to_be_visible()
    assert not Target.objects.exists()


def test_the_worker_renews_a_subscription_that_the_browser_ended(phone, push_service):
    def end_subscription():
        keys = dict(push_service.subscribe(site_key().public).fields)
        new = {"endpoint": keys.pop("endpoint"), "keys": keys}
        return new["endpoint"], worker.evaluate(END_SUBSCRIPTION, new)

    turn_on_in_settings(phone)
    [worker] = phone.context.service_workers
    phone.goto("about:blank")
    address, key = end_subscription()
    assert (Target.objects.get().address, key) == (address, site_key().public)
    Target.objects.all().delete()  # as from another device
    end_subscription()
    assert not Target.objects.exists()


def test_the_offer_waits_for_a_first_move_and_takes_no_for_an_answer(ada, phone):
    table = start_game(users=[ada, make_user("Bob")])
    phone.goto(f"/games/{table.game.pk}/")
    expect(phone.get_by_text(OFFER)).to_be_hidden()
    table = past_setup(users=[make_user("Bob"), ada])
    phone.goto(f"/games/{table.game.pk}/")
    phone.get_by_role("button", name="No thanks").click()
    expect(phone.get_by_text(OFFER)).to_be_hidden()
    phone.reload()
    expect(phone.get_by_text(OFFER)).to_have_count(0)


def test_an_iphone_is_told_of_the_home_screen_and_asked_there(ada, new_page):
    table = past_setup(users=[make_user("Bob"), ada])
    tab = new_page(ada, phone=True, permissions=["notifications"])
    tab.add_init_script(IPHONE_TAB)
    step = tab.get_by_text("Add to Home Screen")
    tab.goto(f"/games/{table.game.pk}/")
    expect(step).to_be_visible()
    tab.get_by_role("button", name="Got it").click()
    tab.reload()
    expect(step).to_be_hidden()
    tab.goto("/accounts/settings/")
    expect(step).to_be_visible()

    app = tab.context.new_page()
    app.goto("/games/")
    expect(app.get_by_text(OFFER)).to_be_hidden()
    app.add_init_script("navigator.standalone = true")
    app.reload()
    expect(app.get_by_text(OFFER)).to_be_visible()
