"""A game page that is open, and asks what follow.js would. Import this once Django is set up."""

import asyncio
import gzip
import json
import re
from contextlib import closing
from urllib.parse import urlencode

from benchmarks.light_client import Connection, Tally
from benchmarks.page_player import Request, signed_in
from games.following.questions import game_address
from games.models import Game, Player
from games.table.responses import PAGE_EDITION


class OpenPage:
    def __init__(self, game: Game, player: Player, opens_at: float, is_here: bool) -> None:
        assert player.user
        self.revision, self.is_moving = game.revision, False
        self._game, self._opens_at = game, opens_at
        self._headers = signed_in(player.user) | {"HX-Request": "true"}
        self._headers["X-Page-Edition"] = PAGE_EDITION
        self._address = game_address(game.pk, player.user_id) + "&here=1" * is_here

    async def play(self, port: int, tally: Tally) -> None:
        await asyncio.sleep(self._opens_at)
        query = ""
        with closing(Connection(port, tally)) as connection:
            while True:
                # Untimed, since the site is meant to hold it.
                question = Request(f"{self._address}&{query}", {})
                status, body = await connection.send(question, timed=False)
                if status != 200:
                    await asyncio.sleep(2)
                    continue
                answer = json.loads(body)
                if int(answer["values"]["game"]) > self.revision and not self.is_moving:
                    await self._refresh(connection)
                seen = {f"seen-{kind}": value for kind, value in answer["values"].items()}
                query = urlencode(seen | {"wait": ""})
                await asyncio.sleep(answer["pause"] / 1000)

    async def _refresh(self, connection: Connection) -> None:
        version = self._game.seq + self.revision - self._game.revision
        path = f"/games/{self._game.pk}/?revision={self.revision}&version={version}&seated=1"
        _, body = await connection.send(Request(path, self._headers))
        if shown := re.search(rb'data-revision="(\d+)"', gzip.decompress(body)):
            self.revision = int(shown[1])
