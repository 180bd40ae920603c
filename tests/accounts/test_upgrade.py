"""Accounts of release 1.0.0, which wrote `released/` on SQLite under the tests' SECRET_KEY.

Each password is "password of NAME". `issued.json` holds élodie's credentials.
"""

import json
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "released"
NAMES = ["Élodie", "élodie", "Milla", "MiIla"]

USE_THE_SITE = """
import json
from django.contrib.auth import get_user
from django.test import Client
from accounts.models import User
from django.core.management import call_command
from io import StringIO

def browser():
    return Client(headers={{"Host": "localhost"}})

def signs_in(typed, owner):
    client = browser()
    client.post("/accounts/login/", {{"login": typed, "password": "password of " + owner}})
    return get_user(client).username == owner

def try_credentials():
    client = browser()
    client.cookies["sessionid"] = issued["session"]
    bearer = {{"Authorization": "Bearer " + issued["token"]}}
    replies = [
        client.get("/accounts/settings/"),
        browser().get("/api/v1/games", headers=bearer),
        browser().get(issued["unsubscribe"]),
    ]
    return [reply.status_code for reply in replies]

names, issued = {names!r}, {issued!r}
seen = {{"before": try_credentials()}}
seen["languages"] = [user.language for user in User.objects.all()]
seen["sign_in"] = [signs_in(name, name) for name in names] + [signs_in("ÉLODIE", "élodie")]
seen["profiles"] = [f"<h1>{{n}}</h1>" in browser().get(f"/players/{{n}}/").text for n in names]
for name in names:
    call_command("api_token", name, stdout=StringIO())
seen["tokens"] = [user.api_tokens.count() for user in User.objects.order_by("pk")]

user, client = User.objects.get(username="élodie"), browser()
user.set_password("another")
user.save()
seen["after"] = try_credentials()
client.force_login(user)
client.post("/accounts/name/", {{"username": "Lodie"}})
seen["moved_to"] = browser().get("/players/élodie/").url
print(json.dumps(seen))
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_colliding_names_and_issued_credentials_survive(database, new_site, request):
    variables = {"SECRET_KEY": "only-for-tests"}
    if database == "postgresql":
        variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    site = new_site(**variables)
    site.manage("restore", RELEASED / "accounts.backup")
    issued = json.loads((RELEASED / "issued.json").read_text())
    assert json.loads(site.shell(USE_THE_SITE.format(names=NAMES, issued=issued))) == {
        "before": [200, 200, 200],
        "languages": ["en"] * 4,
        "sign_in": [True] * 5,
        "profiles": [True] * 4,
        "tokens": [1, 2, 1, 1],
        "after": [302, 401, 404],
        "moved_to": "/players/Lodie/",
    }
