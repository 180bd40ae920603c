"""Playing through the game page, as a person would. Each step waits for the page to answer."""

import re
from contextlib import contextmanager

from playwright.sync_api import Error, expect

from games.engine import actions
from games.engine.cards import cards_to_json
from games.engine.terms import counted_phrase, term_phrase
from languages.messages import PLACEHOLDER, t
from languages.speaking import speaking

_IS_WAITING = "() => !window.htmx || document.querySelector('#table[aria-busy]') !== null"


@contextmanager
def _unless_it_navigates():
    try:
        yield
    except Error as error:
        if not re.search("context|not attached|different document", str(error), re.I):
            raise


class TablePage:
    """`page` shows a game in `language`. Islands go by their names. With `touch`, it taps."""

    def __init__(self, page, touch=False, language="en"):
        self.page = page
        self.touch = touch
        self.language = language
        self.presses = 0

    def words(self, text, **values):
        """A message in the page's language."""
        with speaking(self.language):
            return t(text, **values)

    def starting(self, text, **values):
        """Matches what starts with the message. A placeholder without a value matches anything."""
        pieces = PLACEHOLDER.split(re.sub("</?span>", "", self.words(text, **values)))[::3]
        spaced = (r"\s*".join(map(re.escape, piece.split())) for piece in pieces)
        return re.compile("^" + ".*".join(spaced), re.I)

    @property
    def version(self):
        return int(self.page.locator("#status").get_attribute("data-version"))

    @property
    def sheet(self):
        return self.page.locator("#sheet")

    def island(self, name):
        return self.page.locator("#map").get_by_role(
            "link", name=re.compile(f"^{re.escape(name)},")
        )

    def button(self, name, **values):
        """By a pattern, or by its English message."""
        name = self.words(name, **values) if isinstance(name, str) else name
        return self.page.get_by_role("button", name=name)

    def link(self, name, **values):
        return self.page.get_by_role("link", name=self.words(name, **values))

    def press(self, control):
        heading = self.page.locator("#status").element_handle()
        control.tap() if self.touch else control.click()
        self.presses += 1
        self.await_answer(heading)

    def await_answer(self, old_heading):
        """Every answer replaces the heading. A look needs none, and is done within the tap."""
        with _unless_it_navigates():
            if old_heading.evaluate(_IS_WAITING):
                old_heading.wait_for_element_state("hidden")
        self.page.wait_for_load_state()
        expect(self.page.locator("#table:not([aria-busy])")).to_be_attached()

    def catch_up(self):
        """Does what waking the phone does, rather than wait for the next poll."""
        with _unless_it_navigates():  # as a waiting room does when its game starts
            self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def await_version(self, version):
        self.catch_up()
        expect(self.page.locator("#status")).to_have_attribute("data-version", str(version))

    def await_turn(self):
        self.catch_up()
        heading = self.page.get_by_role("heading", name=self.words("Your turn"), exact=True)
        expect(heading).to_be_visible()

    def close_sheet(self):
        if self.sheet.count():
            self.press(self.sheet.get_by_role("link", name=self.words("Close", context="button")))

    def select(self, island):
        if not self.sheet.get_by_role("heading", name=island, exact=True).count():
            self.press(self.island(island))

    def place_castle(self, island):
        self.select(island)
        self.press(self.button("Place my castle here"))

    def roll(self):
        self.press(self.button("Roll", context="button"))

    def is_wild(self):
        return self.page.get_by_text(self.words("Pick a card"), exact=True).count() > 0

    def pick_wild(self, resource):
        name = self.starting("Take {resource}; you have {cards}", resource=term_phrase(resource))
        self.press(self.button(name))

    def take_income(self, wild="wood"):
        self.roll()
        if self.is_wild():
            self.pick_wild(wild)

    def build(self, piece, island):
        """Trades with the bank too, if the page offers that."""
        self.select(island)
        self.press(self.sheet.get_by_role("button", name=self.starting(piece)))

    def upgrade(self, island, army=0):
        self.select(island)
        self.press(self.button("Upgrade to +{level}", level=army + 1))

    def sail(self, source, target, armies=None):
        """`armies` lists the levels to carry; None takes all that are there."""
        self.select(source)
        self.press(self.island(target))
        voyage = self.sheet.get_by_role("group", name=self.words("From {source}", source=source))
        sail_here = self.button("Sail here from {source}", source=source)
        if armies and voyage.locator(".cargo").count():
            wanted = list(armies)
            for picker in voyage.locator("input").all():
                level = int(picker.get_attribute("name")[len("carry")])
                if picker.get_attribute("type") == "text":
                    picker.fill(str(wanted.count(level)))
                elif level in wanted:
                    wanted.remove(level)
                else:
                    picker.uncheck()
            self.press(sail_here)
        elif armies is not None and not armies and self.button("Boat only").count():
            self.press(self.button("Boat only"))
        else:
            self.press(sail_here)

    def bank_trade(self, give, get, rate=2):
        self.press(self.link("Your cards:"))
        given, got = counted_phrase(rate, give), term_phrase(get)
        self.press(self.button("Give {cards} for {resource}", cards=given, resource=got))

    def attack(self, source, target, army=0):
        """Begins combat too, if that hasn't been done."""
        self.select(target)
        text = "Attack<span> {target} from {source} with a +{army} army:</span> {percent}"
        name = self.starting(text, target=target, source=source, army=army)
        self.press(self.sheet.get_by_role("button", name=name))

    def undo(self):
        self.press(self.button("Undo"))

    def end_turn(self):
        self.press(self.page.locator(".dock").get_by_text(self.words("End turn")))
        if self.button("End turn anyway").count():
            self.press(self.button("End turn anyway"))

    def resign(self):
        self.open_drawer("Game options")
        self.press(self.link("Resign"))
        self.press(self.button("Yes, resign"))

    def offer(self, give, get, to=None):
        """`give` and `get` are like {"wood": 1}. `to` is a name, among three or more players."""
        self.close_sheet()
        self.press(self.link("Offer a trade"))
        if to and self.sheet.get_by_role("radio").count():
            self.sheet.get_by_role("radio", name=to).check()
        self._send_offer(give, get)

    def counter(self, give, get):
        self.press(self.link("Counter", context="button: make a counter-offer"))
        self._send_offer(give, get)

    def accept(self):
        self._answer_offer("Accept")

    def decline(self):
        self._answer_offer("Decline")

    def withdraw(self):
        self._answer_offer("Withdraw", context="an offer")

    def say(self, text):
        field = self.page.get_by_label(self.words("Message"), exact=True)
        if not field.is_visible():
            self.page.locator("#to-chat").click()
        field.fill(text)
        self.press(self.page.get_by_role("button", name=self.words("Send"), exact=True))
        if self.page.url.endswith("#chat"):
            self.link("Close the chat").click()

    def open_drawer(self, title):
        self.close_sheet()
        closed = self.page.locator("details:not([open]) > summary", has_text=self.words(title))
        if closed.count():
            closed.click()

    def play(self, action, board):
        """Any engine action but a Trade, which takes `offer` on one page and `accept` on another.

        BeginCombat does nothing: the page sends it with the first attack.
        """
        name = {island.id: island.name for island in board.islands.values()}
        match action:
            case actions.PlaceCastle(island):
                self.place_castle(name[island])
            case actions.Roll():
                self.roll()
            case actions.PickWild(resource):
                self.pick_wild(resource)
            case actions.Build(piece, island):
                self.build(piece, name[island])
            case actions.Upgrade(island, army):
                self.upgrade(name[island], army)
            case actions.Sail(source, target, armies):
                self.sail(name[source], name[target], armies)
            case actions.BankTrade(give, get):
                self.bank_trade(give, get)
            case actions.Attack(source, target, army):
                self.attack(name[source], name[target], army)
            case actions.EndTurn():
                self.end_turn()
            case actions.Resign():
                self.resign()
            case actions.Trade():
                raise ValueError("A trade takes two pages: use offer and accept.")

    def _answer_offer(self, answer, context=""):
        self.close_sheet()
        button = self.button(answer, context=context).first
        if not button.count():
            self.catch_up()
        button.wait_for()
        self.press(button)

    def _send_offer(self, give, get):
        shown = self.sheet.locator("select").evaluate_all("all => all.map(s => [s.name, s.value])")
        wanted = {
            f"{side}_{resource}": count
            for side, cards in (("give", give), ("get", get))
            for resource, count in (
                cards if isinstance(cards, dict) else cards_to_json(cards)
            ).items()
        }
        for name, value in shown:
            if int(value) != wanted.get(name, 0):
                self.sheet.locator(f'[name="{name}"]').select_option(str(wanted.get(name, 0)))
        self.press(self.button("Send the offer"))
