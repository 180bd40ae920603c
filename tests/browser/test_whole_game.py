"""Two people from sign-up to history, on PostgreSQL, Redis, a Celery worker and SMTP.

Each makes every kind of move on the page once. Repeats go through the API, which is quicker.
"""

import json
import re

from playwright.sync_api import expect

from games.engine import actions
from games.engine.action_format import action_to_json
from games.engine.position import position_to_json
from games.engine.records import final_state, replay
from tests.support.games import sample_record
from tests.support.mail import PASSWORD
from tests.support.smtp import links_in, text_of
from tests.support.table import TablePage

RECORD = sample_record("every-action")
# With the record's secret, the site throws the record's dice.
FIX_DICE_AND_MAKE_TOKENS = """
from django.core.management import call_command
from games.models import Game
Game.objects.update(dice_secret={secret!r})
call_command("api_token", "red")
call_command("api_token", "blue")
"""


class Person:
    def __init__(self, name, page, smtp, touch):
        self.name, self.address = name, f"{name}@example.org"
        self.page, self.smtp, self.table = page, smtp, TablePage(page, touch)
        self.turn_mails, self.unopened_call, self.kinds_played = 0, None, set()

    def follow(self, subject, count=1):
        mail = self.smtp.wait_for(self.address, subject, count)
        self.page.goto(links_in(mail)[0])
        return mail

    def sign_up(self):
        page = self.page
        page.goto("/accounts/signup/")
        for label, value in (("Name", self.name), ("Email", self.address), ("Password", PASSWORD)):
            page.get_by_label(label, exact=True).fill(value)
        page.get_by_role("button", name="Sign up").click()
        self.follow("Confirm")
        page.get_by_role("button", name="Confirm").click()
        page.wait_for_url(lambda url: "confirm" not in url)
        page.goto("/accounts/settings/")
        page.locator("summary", has_text="Email").click()
        page.locator("[name=mail_delay_minutes]").select_option("0")
        page.get_by_role("button", name="Save settings").click()
        expect(page.get_by_text("saved")).to_be_visible()

    def await_the_call(self):
        self.turn_mails += 1
        self.unopened_call = self.smtp.wait_for(self.address, "Your turn", self.turn_mails)

    def play_on_the_page(self, step, version):
        if self.unopened_call:
            self.page.goto(links_in(self.unopened_call)[0])
            self.unopened_call = None
        self.table.await_version(version)
        self.table.play(step.action, step.state.board)
        self.kinds_played.add(kind_of(step.action))


def kind_of(action):
    return type(action), getattr(action, "piece", None), bool(getattr(action, "armies", None))


def test_the_record_has_every_kind_of_action():
    played = [step.action for step in replay(RECORD)]
    assert set(map(type, played)) == set(actions.Action.__args__)
    assert {each.piece for each in played if type(each) is actions.Build} == {*actions.PIECE_KINDS}


def test_a_whole_game_by_mail(site, smtp, open_browser):
    host = Person("red", open_browser(site.url), smtp, touch=False)
    guest = Person("blue", open_browser(site.url, phone=True), smtp, touch=True)
    host.sign_up()
    guest.sign_up()

    host.page.goto("/games/new/")
    host.page.get_by_text("More clocks").click()
    host.page.get_by_text("Another map").click()
    host.page.get_by_role("radio", name="The Known World").check()
    host.page.get_by_role("button", name="Create game").click()
    host.page.get_by_text("Invite by name or email").click()
    host.page.get_by_label("Their name").fill("blue")
    game_id = host.page.url.split("/")[-2]
    secret = RECORD.dice_seed.hex()
    host.token, guest.token = site.shell(FIX_DICE_AND_MAKE_TOKENS.format(secret=secret)).split()
    host.page.get_by_role("button", name="Invite").click()
    guest.follow("Invitation")
    host.page.goto("about:blank")  # or the waiting room may reload just as a mail's link is opened
    guest.page.get_by_role("button", name="Join the game").click()
    host.follow("Game started")

    def download():
        return host.page.request.get(f"/games/{game_id}/record/").json()

    seats = sorted([host, guest], key=lambda each: download()["players"].index(each.name))
    seats[1].await_the_call()
    for version, step in enumerate(replay(RECORD)):
        mover, other = seats[step.seat], seats[1 - step.seat]
        if isinstance(step.action, actions.Trade):
            other.table.await_version(version)
            other.table.offer(step.action.get, step.action.give)
            mover.follow("Trade offer")
            mover.table.accept()
            other.table.await_version(version + 1)
            continue
        if (
            isinstance(step.action, actions.BeginCombat)
            or kind_of(step.action) in mover.kinds_played
        ):
            move = {"version": version, "action": action_to_json(step.action)}
            reply = site.api(mover.token, f"games/{game_id}/actions", move)
            assert reply.status == 200, reply.body
        else:
            mover.play_on_the_page(step, version)
        if isinstance(step.action, actions.PlaceCastle | actions.EndTurn):
            seats[step.state.seat].await_the_call()

    end = final_state(RECORD)
    winner = seats[end.winner]
    for person in seats:
        assert "won" in text_of(person.follow("Game over"))
    winner.page.goto("/history/?player=" + winner.name)
    winner.page.locator(f'main a[href^="/games/{game_id}/"]').first.click()
    expect(winner.page.get_by_role("main")).to_contain_text(re.compile("You won|You win"))

    (saved := site.folder / "record.json").write_text(json.dumps(download()))
    assert json.loads(site.manage("replay", "--json", saved)) == position_to_json(end)
    assert "matches its log" in site.manage("verify_games")
