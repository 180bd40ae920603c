import json
import re
from html import unescape

import pytest
from django.test import Client

from games.engine.action_format import read_action
from games.table.choices import move_value
from games.table.responses import PAGE_EDITION
from tests.support.games import fresh


class Seen:
    """A response, as a reader would take it in."""

    def __init__(self, response):
        self.response = response
        self.status = response.status_code
        self.sent = response.content.decode()
        self.html = response.text
        words = re.sub(r"<[^>]+>", "", self.sent)
        self.text = " ".join(unescape(words).split())

    def __contains__(self, words):
        return words in self.text

    @property
    def steps(self):
        """The actions behind each button that makes a move."""
        values = re.findall(r"""name="move" value=(?:"([^"]+)"|'([^']+)')""", self.html)
        return [tuple(map(read_action, json.loads(unescape(a or b)))) for a, b in values]


class Caller:
    def __init__(self, table, user):
        self.table, self.url, self.client = table, f"/games/{table.game.pk}/", Client()
        if user:
            self.client.force_login(user)

    def get(self, path="", **query):
        return Seen(self.client.get(self.url + path, query))

    def post(self, path, htmx=True, follow=False, **fields):
        game = fresh(self.table).game
        data = {"version": game.seq, "revision": game.revision, **fields}
        headers = {"HX-Request": "true", "X-Page-Edition": PAGE_EDITION} if htmx else {}
        return Seen(self.client.post(self.url + path, data, headers=headers, follow=follow))

    def move(self, *actions, **fields):
        return self.post("move/", move=move_value(*actions), **fields)


@pytest.fixture
def at(db):
    """`at(table, 0)` calls as that seat's player, `at(table, user)` as anyone, None signed out."""

    def caller(table, who):
        return Caller(table, table.players[who].user if isinstance(who, int) else who)

    return caller
