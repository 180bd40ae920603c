"""The API, called in this process."""

import json

from django.test import Client

from games.players.tokens import make_token
from tests.support.games import make_user


class Caller:
    def __init__(self, name):
        self.user = make_user(name)
        self.token = make_token(self.user, "tests")
        self.client = Client(
            enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"}
        )

    def send(self, method, path, body=None):
        content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        url = path if path.startswith("http") else f"/api/v1/{path}"
        return self.client.generic(method, url, content, content_type="application/json")

    def get(self, path):
        return self.send("GET", path)

    def post(self, path, body=None):
        return self.send("POST", path, body)

    def move(self, game_id, action):
        version = self.get(f"games/{game_id}").json()["version"]
        return self.post(f"games/{game_id}/actions", {"version": version, "action": action})
