"""A page that follows a game on a running site."""

import http.client
import json
from typing import Any
from urllib.parse import urlencode

from tests.support.site import Site


class Follower:
    def __init__(self, address: str, connection: http.client.HTTPConnection) -> None:
        self.address, self.connection = address, connection
        self.values: dict[str, str] = {}

    def ask(self, **more: object) -> None:
        """Sends a question that the site may hold."""
        seen = {f"seen-{kind}": value for kind, value in self.values.items()}
        self.connection.request("GET", f"{self.address}&wait&{urlencode(seen | more)}")

    def answer(self) -> dict[str, Any]:
        reply = self.connection.getresponse()
        assert reply.status == 200
        answer: dict[str, Any] = json.loads(reply.read())
        self.values = answer["values"]
        return answer

    def hold(self) -> "Follower":
        """Learns how things stand, and then asks for news."""
        self.ask()
        self.answer()
        self.ask()
        return self


def address_of(site: Site, game_id: str) -> str:
    code = f"from games.following.questions import *; print(game_address({game_id!r}))"
    return site.shell(code).strip()


def follower(site: Site, address: str) -> Follower:
    return Follower(address, http.client.HTTPConnection("127.0.0.1", site.port, timeout=30))
