import threading
import time
from collections.abc import Callable
from http.client import HTTPException
from typing import Any, TypeVar

from tests.support.api_game import ApiGame
from tests.support.site import Reply

T = TypeVar("T")


class Players(threading.Thread):
    """The people of one game. Like real clients, they send a move again if no answer came."""

    def __init__(self, game: ApiGame) -> None:
        super().__init__(daemon=True)
        self.game = game
        self.acknowledged: dict[int, Any] = {}  # seq: action
        self.unanswered: dict[int, Any] = {}  # the answer was lost, and a repeat was stale
        self.failures = 0
        self.leaving = False  # stop when the next turn begins, so that its mail stays due
        self.abandoned = False
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self._play()
        except Exception as error:
            self.error = error

    def _play(self) -> None:
        game, turn_ended = self.game, False
        while game.view["status"] == "running":
            move = self._persist(self._choose)
            if move is None:
                time.sleep(0.2)  # a bot is thinking
                self._persist(game.look)
            elif self.leaving and turn_ended:
                return
            else:
                self._post(move)
                turn_ended = move["action"]["do"] in ("end_turn", "place_castle")
                time.sleep(0.2)

    def _choose(self) -> Any:
        if not self.game.view["legal_actions"]:
            self.game.look()
        return self.game.next_move()

    def _post(self, move: Any) -> None:
        game, failures = self.game, self.failures

        def send() -> Reply:
            reply = game.site.api(game.tokens[0], f"{game.path}/actions", move)
            if reply.status >= 500:
                raise ConnectionError
            return reply

        reply = self._persist(send)
        if reply.status == 409 and self.failures > failures:
            self.unanswered[move["version"] + 1] = move["action"]
            self._persist(game.look)
            return
        assert reply.status == 200, reply
        self.acknowledged[move["version"] + 1] = move["action"]
        game.view = reply.json()
        if game.random.random() < 0.1:
            assert self._persist(send).status == 409, "a double click was not refused"

    def _persist(self, request: Callable[[], T]) -> T:
        while not self.abandoned:
            try:
                return request()
            except (OSError, HTTPException):
                self.failures += 1
                time.sleep(0.3)
        raise TimeoutError("The drill ended first")
