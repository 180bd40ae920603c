"""A program written against a release keeps working."""

from tests.release.names import breaks

ADDED = {
    "games/engine/dice.py": """
def seeded_dice(generator): ...
def die_at(secret, index, sides): ...
del dice_hash
def __getattr__(name):
    if name == "dice_hash":
        return lambda secret, newcomer=None: ""
    raise AttributeError(name)
""",
    "games/services/tokens.py": "del revoke_token",
    "games/history/logs.py": "del GameLog.seq_of",
    "games/history/dice_check.py": "class DiceCheck: ...",
    "games/urls/__init__.py": """
from django.urls import URLResolver
def _drop(patterns):
    patterns[:] = [it for it in patterns if getattr(it, "name", "") != "ladder"]
    for it in patterns:
        if isinstance(it, URLResolver):
            _drop(it.url_patterns)
_drop(urlpatterns)
""",
}
RENAMED = [
    ("domination_site", '"--port"', '"--listen"'),
    ("domination_site", '"PROXY_COUNT"', '"PROXIES"'),
    ("games/api", "    can_undo: bool", "    may_undo: bool"),
]


def test_every_released_name_is_kept():
    assert breaks() == []


def test_planted_breaks_are_each_named(copy):
    for path, lines in ADDED.items():
        with (copy / path).open("a") as file:
            file.write(f"\n{lines}\n")
    for folder, old, new in RENAMED:
        for path in (copy / folder).rglob("*.py"):
            path.write_text(path.read_text().replace(old, new))
    (copy / "games/management/commands/advise.py").unlink()

    found = {line.removeprefix("1.0.0: ") for line in breaks(copy)}
    assert found >= {
        "games.engine.dice.seeded_dice(rng): Parameter was removed",
        "games.engine.dice.die_at(sides): Parameter was added as required",
        "games.services.tokens.revoke_token: Public object was removed",
        "games.history.logs.GameLog.seq_of: Public object was removed",
        "base tuple of games.history.dice_check.DiceCheck is gone",
        "module games.management.commands.advise is gone",
        "route /ladder/ is gone",
        "API GET /api/v1/games/{game_id} 200.can_undo is gone",
        "command advise is gone",
        "flag serve --port is gone",
        "setting PROXY_COUNT is gone",
    }
    # It moved and gained an optional argument, which breaks nobody.
    assert not [line for line in found if "dice_hash" in line]
