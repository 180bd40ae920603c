"""A program that follows a release's docs keeps working."""

from tests.release.interfaces import lost

RENAMED = [
    ("domination_site", '"--port"', '"--listen"'),
    ("domination_site", '"PROXY_COUNT"', '"PROXIES"'),
    ("games", '"ladder/"', '"ranking/"'),
    ("games/api", "    can_undo: bool", "    may_undo: bool"),
]


def test_every_released_interface_is_kept():
    assert lost() == set()


def test_planted_breaks_are_each_named(copy):
    for folder, old, new in RENAMED:
        for path in (copy / folder).rglob("*.py"):
            path.write_text(path.read_text().replace(old, new))
    (copy / "games/management/commands/advise.py").unlink()

    assert lost(copy) >= {
        "route /ladder/",
        "API GET /api/v1/games/{game_id} 200.can_undo",
        "command advise",
        "flag serve --port",
        "setting PROXY_COUNT",
    }
