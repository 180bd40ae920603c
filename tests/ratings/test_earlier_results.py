"""A backup that the first release made of games from tests/support/endings.py, titled by name."""

import gzip
import json
from pathlib import Path

from django.db import connection

BACKUP = Path(__file__).with_name("first-release.backup")

REBUILD = """
from io import StringIO
from django.core.management import call_command
call_command("rebuild_ratings", stdout=StringIO())
"""
READ = """
import json
from django.apps import apps
tables = {}
for name in ("game", "player", "career", "result", "rivalry"):
    rows = apps.get_model("games", name).objects.order_by("pk").values()
    tables[name] = list(rows)
print(json.dumps(tables, default=str))
"""
PLAY_ON = """
from accounts.models import User
from games.engine.actions import Resign
from games.models import Actor, Game
from games.lobby import seating
from games.play import moves
from games.store.locking import locked
from games.engine.turn import legal_actions

def game(title):
    return Game.objects.get(title=title).pk

with locked(game("running_returned")) as table:
    for seat in (2, 1):
        moves.perform(table, table.players[seat], Resign(), Actor.PLAYER)
seating.join(game("open"), User.objects.get(username="blue"))
for title in ("running_in_setup", "open"):
    with locked(game(title)) as table:
        for action in (None, None, Resign()):
            moves.perform(table, table.mover, action or legal_actions(table.state)[0], Actor.CLOCK)
"""
# The cause, why it is unrated, and why each seat is out.
EXPLAINED = {
    "castle_taken": ("elimination", "", ["", "elimination"]),
    "conquest": ("conquest", "prices", ["", "", "elimination", ""]),
    "resignation": ("resignation", "", ["", "resignation"]),
    "forfeit": ("forfeit", "", ["", "forfeit"]),
    "suspension": ("account_closed", "", ["", "account_closed"]),
    "stand_in_wins": ("resignation", "", ["", "resignation", "resignation"]),
    "back_for_half": ("resignation", "", ["", "resignation", "resignation"]),
    "never_moved": ("forfeit", "", ["", "forfeit"]),
    "lost_to_bots": ("elimination", "bot", ["", "", "", "elimination"]),
    "everyone_left": ("abandoned", "no_winner", ["", ""]),
    "called_off": ("called_off", "no_winner", ["", ""]),
    "ended_by_staff": ("staff", "no_winner", ["", ""]),
    "guest": ("resignation", "guest", ["resignation", ""]),
    "own_map": ("resignation", "map", ["resignation", ""]),
    "running_returned": ("", "", ["", "", ""]),
    "running_in_setup": ("", "", ["", ""]),
    "played_on": ("", "bot", ["", ""]),
    "open": ("", "", [""]),
}


def as_released():
    tables = {}
    with gzip.open(BACKUP, "rt") as lines:
        for line in map(json.loads, lines):
            if isinstance(line, dict):
                heading = line
            else:
                row = dict(zip(heading["columns"], line, strict=True))
                tables.setdefault(heading["table"].removeprefix("games_"), []).append(row)
    return tables


def by_title(tables):
    """Each game with its seats."""
    players = sorted(tables["player"], key=lambda player: player["seat"] or 0)
    return {
        game["title"]: (game, [player for player in players if player["game_id"] == game["id"]])
        for game in tables["game"]
    }


def of(seats, field):
    return [player[field] for player in seats]


def test_earlier_games_are_explained_and_keep_their_results_and_rules(request, new_site):
    on_postgresql = connection.vendor == "postgresql"
    url = request.getfixturevalue("postgres").new_database() if on_postgresql else ""
    site = new_site(DATABASE_URL=url)
    site.manage("restore", BACKUP)
    printed = site.shell(REBUILD + READ + PLAY_ON + READ + REBUILD + READ)
    tables, played_on, rebuilt = map(json.loads, printed.splitlines())
    games = by_title(tables)
    for name, rows in as_released().items():
        if name in tables:
            kept = [{field: row[field] for field in rows[0]} for row in tables[name]]
            assert sorted(kept, key=str) == sorted(rows, key=str)
    assert {
        title: (game["cause"], game["unrated_because"], of(seats, "out_because"))
        for title, (game, seats) in games.items()
    } == EXPLAINED
    assert games["played_on"][0]["inherited"] == 2
    assert {
        title: of(games[title][1], "has_acted")
        for title in ("resignation", "never_moved", "played_on")
    } == {"resignation": [True, True], "never_moved": [True, False], "played_on": [False, False]}
    assert [games[title][0]["rating_rules"] for title in ("running_in_setup", "open")] == [1, 3]
    assert of(games["running_returned"][1], "deserted") == [True, False, False]
    assert {(row["game_id"], row["user_id"], row["outcome"]) for row in tables["result"]} == {
        (row["game_id"], row["user_id"], row["outcome"])
        for row in tables["player"]
        if row["user_id"] and row["outcome"]
    }

    games = by_title(played_on)
    assert of(games["running_returned"][1], "place") == [3, 1, 2]
    # Nobody moved by hand in these two, but only one began under the release.
    assert [games[title][0]["rated"] for title in ("running_in_setup", "open")] == [True, False]
    assert rebuilt == played_on
