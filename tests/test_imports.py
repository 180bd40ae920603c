"""What import-linter's contracts can't say, since their wildcards match only whole names."""

import re

import grimp

VIEWS = re.compile(r".*[._]views(\.\w+)?")
MAY_IMPORT_VIEWS = re.compile(rf"{VIEWS.pattern}|.*\.urls")


def test_only_views_and_routes_import_views():
    graph = grimp.build_graph("accounts", "clubs", "games", "languages", "web", cache_dir=None)
    views = set(filter(VIEWS.fullmatch, graph.modules))
    users = {user for view in views for user in graph.find_modules_that_directly_import(view)}
    assert "games.lobby.urls" in users
    assert {user for user in users if not MAY_IMPORT_VIEWS.fullmatch(user)} == set()
