"""A game on a running site, played at random through the API."""

import random
from typing import Any

from tests.support.site import Site


class ApiGame:
    def __init__(self, site: Site, tokens: list[str], seed: int = 0, **options: Any) -> None:
        self.site = site
        self.tokens = list(tokens)  # the first is the one that `view` belongs to
        self.random = random.Random(seed)
        seats = len(tokens) + len(options.get("bots", ()))
        created = site.api(tokens[0], "games", {"seats": seats, **options})
        assert created.status == 201, created.body
        self.id = created.json()["id"]
        self.path = f"games/{self.id}"
        for token in tokens[1:]:
            joined = site.api(token, f"{self.path}/join", {})
            assert joined.status == 200, joined.body
        self.look()

    def look(self) -> dict[str, Any]:
        reply = self.site.api(self.tokens[0], self.path)
        if reply.status != 200:
            raise ConnectionError(f"{reply.status} {reply.body[:200]!r}")
        view: dict[str, Any] = reply.json()
        self.view = view
        return view

    def next_move(self) -> dict[str, Any] | None:
        """A body that `tokens[0]` can post, unless the game is over or a bot is to move."""
        for _ in self.tokens:
            if self.view["legal_actions"]:
                break
            self.tokens.append(self.tokens.pop(0))
            self.look()
        if not (actions := self.view["legal_actions"]):
            return None
        return {"version": self.view["version"], "action": self.random.choice(actions)}

    def play(self, moves: int) -> None:
        for _ in range(moves):
            move = self.next_move()
            assert move, self.view
            reply = self.site.api(self.tokens[0], f"{self.path}/actions", move)
            assert reply.status == 200, reply.body
            self.view = reply.json()

    def record(self) -> Any:
        reply = self.site.api(self.tokens[0], f"{self.path}/record")
        assert reply.status == 200, reply.body
        return reply.json()
