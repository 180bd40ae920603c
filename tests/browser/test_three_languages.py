"""Three newcomers on German, Spanish and French phones play from one link to a battle."""

import random
import re
from functools import cache
from html import unescape
from unittest import mock

from babel import Locale
from playwright.sync_api import expect

from accounts.models import User
from accounts.text_direction import plain
from games.engine.actions import PlaceCastle
from games.lobby import seating
from games.maps import DEFAULT_MAP, built_in_maps
from games.models.setup import Setup
from games.store.table import load_table
from languages.current import available
from languages.messages import PLACEHOLDER
from languages.speaking import speaking
from tests.support.games import act, fresh, load_dice, pass_turn
from tests.support.mail import delivered, member, path_in
from tests.support.table import TablePage

PHONES = {"Greta": "de-DE", "Pablo": "es-MX", "Margot": "fr-FR"}
YOUR_TURN = {"de": "Du bist dran", "es": "Te toca", "fr": "À toi de jouer"}
ISLANDS = " ".join(island.name for island in built_in_maps()[DEFAULT_MAP].islands.values())
NAMES = f"Domination English Deutsch Español Français {ISLANDS}"
_NO_WORDS = re.compile(r"https?://\S+|\S+@\S+|\b[A-Z]{4}-[A-Z]{4}\b")  # links, addresses and codes


def words_of(text):
    return set(re.findall(r"\b[^\W\d_]{2,}\b", _NO_WORDS.sub(" ", text).lower()))


def text_of(html):
    """With what is folded away, and what is only read aloud."""
    html = re.sub(r"(?s)<(script|style)\b.*?</\1>", " ", html)
    spoken = re.findall(r'\b(?:alt|aria-label|placeholder|title)="([^"]*)"', html)
    shown = re.sub(r"""<(?:"[^"]*"|'[^']*'|[^>])*>""", " ", html)
    return unescape(" ".join([shown, *spoken]))


@cache
def vocabulary(code):
    messages = vars(available()["de" if code == "en" else code].catalogue)["_catalog"]
    texts = [
        (key if isinstance(key, str) else key[0]).rpartition("\4")[2] if code == "en" else text
        for key, text in messages.items()
        if key
    ]
    calendar = Locale(code)
    for names in (*calendar.months["format"].values(), *calendar.days["format"].values()):
        texts += names.values()
    return words_of(re.sub(rf"{PLACEHOLDER.pattern}|</?\w+>", " ", " ".join(texts)))


@cache
def foreign_to(code):
    """The words that only the other languages' messages have."""
    others = set().union(*map(vocabulary, {"en", *YOUR_TURN} - {code}))
    return others - vocabulary(code) - words_of(NAMES)


class Newcomer(TablePage):
    """Checks the language of the page after every tap, and of every mail."""

    def __init__(self, name, page, language):
        super().__init__(page, touch=True, language=language)
        self.name, self.address = name, f"{name.lower()}@example.org"
        self.unread = []

    def check(self, html, plain_text=""):
        assert re.search(r'<html lang="(.*?)"', html)[1] == self.language
        foreign = words_of(f"{text_of(html)} {plain_text}") & foreign_to(self.language)
        assert not foreign

    def open(self, path):
        self.page.goto(path)
        self.check(self.page.content())

    def submit(self, button):
        with self.page.expect_navigation():
            self.button(button).tap()
        self.check(self.page.content())

    def press(self, control):
        super().press(control)
        self.check(self.page.content())

    def await_version(self, version):
        super().await_version(version)
        self.check(self.page.content())

    def receive(self, mail):
        assert mail.extra_headers["Content-Language"] == self.language
        self.check(mail.alternatives[0].content, f"{mail.subject} {mail.body}")
        self.unread.append(mail)

    def read(self, subject, **values):
        [mail] = [each for each in self.unread if self.words(subject, **values) in each.subject]
        self.unread.remove(mail)
        return mail

    def answer_the_call(self):
        mail = self.read("Your turn")
        self.open(path_in(mail))
        return mail


def test_three_newcomers_play_to_a_battle_each_in_their_own_language(new_page):
    host = member("Ada", language="en")
    game = seating.create_game(host, Setup(seats=4, is_public=False, title="Zorba")).game
    greta, pablo, margot = everyone = [
        Newcomer(name, new_page(phone=True, locale=locale), locale[:2])
        for name, locale in PHONES.items()
    ]

    def deliver(movers_language):
        with speaking(movers_language):
            sent = delivered()
        for each in everyone:
            for mail in sent:
                if mail.to == [each.address]:
                    each.receive(mail)

    for each in everyone:
        each.open(f"/games/{game.pk}/?key={game.invite_key}")
        each.page.get_by_label(each.words("Your name")).fill(each.name)
        each.page.get_by_label(each.words("Email")).fill(each.address)
        with mock.patch.object(random.SystemRandom, "shuffle"):  # seats go in order of arrival
            each.submit("Take a seat")
        User.objects.update(mail_delay_minutes=0)
        deliver("en")
        each.open(path_in(each.read("Your seat at {site}", site="Domination")))
        each.submit("Confirm and go to my seat")
    table = load_table(game.pk)
    assert not any(player.user.is_guest for player in table.players)
    for each in (greta, pablo):
        each.read("Game started")
        each.await_version(0)

    # Margot's 6 is wild, and gives her the wood that she lacks. Her attack is a 1 against a 6.
    load_dice(table, 3, 3, 3, 6, 1, 6)
    margot.place_castle("Heartstone")
    deliver("fr")
    for each, island in ((pablo, "Duskgate"), (greta, "Eastmoor")):
        each.answer_the_call()
        each.place_castle(island)
        deliver(each.language)
    pass_turn(act(table, PlaceCastle("frosthold")))
    deliver("en")

    for each in everyone:
        assert YOUR_TURN[each.language] in each.answer_the_call().subject
        expect(each.page.locator("#status")).to_contain_text(YOUR_TURN[each.language])
        each.take_income()
        if each is not margot:
            each.end_turn()
            deliver(each.language)
    margot.build("boat", "Heartstone")
    margot.sail("Heartstone", "Anvil")
    margot.build("village", "Anvil")
    margot.build("army", "Anvil")
    margot.attack("Anvil", "Eastmoor")

    battle = {"name": "Margot", "defender": "Greta", "source": "Anvil", "target": "Eastmoor"}
    told = {
        margot: "You attacked {defender}’s castle on {target} from {source} and lost an army.",
        greta: "{name} attacked your castle on {target} from {source} and lost an army.",
        pablo: "{name} attacked {defender}’s castle on {target} from {source} and lost an army.",
    }
    for each, sentence in told.items():
        each.await_version(fresh(table).game.seq)
        assert each.words(sentence, **battle) in plain(each.page.locator("#story").text_content())

    margot.end_turn()
    pass_turn(table)
    deliver("fr")
    assert greta.words(told[greta], **battle) in plain(greta.answer_the_call().body)
