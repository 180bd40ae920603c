"""A huge number in any field, query parameter, part of an address or JSON value is never a 500.

The names to try are those that the view is seen to ask for, so a new field is covered by itself.
"""

import copy
import json
import re
from contextlib import contextmanager

import pytest
from django import forms
from django.core.cache import cache
from django.db import transaction
from django.http import QueryDict
from django.test import Client

from accounts.models import User
from games.api.v1 import api
from games.engine.board_format import board_to_json
from games.lobby import seating
from games.maps import built_in_maps
from games.models.setup import Setup
from games.players import tokens
from tests import test_every_post_twice as posts
from tests import test_route_guards as guards
from tests.support.games import recorded_game

pytestmark = pytest.mark.django_db

# Past a date or a 32-bit column, past a 64-bit one, and past what Python turns into an int.
HUGE = ("9" * 18, "9" * 30, "9" * 5000)
NEVER_NUMBERS = {"csrfmiddlewaretoken", "stamp", "mailed", "game_id", "club_id", "tournament_id"}
WORDS = {"do", "key", "next"}  # read by most views, and only as text, so the longest will do
MARK = "the number"
# Buttons that read other fields than the one which that route's row presses.
OTHER_BUTTONS = {
    "clubs/{club_id}/members/": [{"do": do} for do in ("promote", "remove", "let_back")],
    "clubs/{club_id}/maps/": [{"do": "unshare"}],
    "staff/clubs/{club_id}/": [{"do": "remove_member"}, {"do": "remove_map"}],
    "games/{game_id}/host/": [{"do": "unseat"}, {"do": "let_back_in"}],
}
# What the API's description gives only as "an object".
OBJECTS = {
    "house_rules": {"rolls": 3, "round_limit": 20, "costs": {"boat": {"ore": 1}}},
    "map": board_to_json(built_in_maps()["the-narrows"]),
    "goal": {"ore": 1},
    "action": {"do": "sail", "from": "frosthold", "to": "anvil", "armies": [1]},
}


class Asked:
    """The names that the latest request read."""

    def __init__(self):
        self.clear()

    def clear(self):
        self.names, self.by_forms = set(), set()
        self.stopped = set()  # by a form, which refused the value or took it for a tick


@pytest.fixture
def asked(monkeypatch):
    asked, clean_fields = Asked(), forms.BaseForm._clean_fields

    def spy_on_form(form):
        clean_fields(form)
        for field in form:
            asked.by_forms.add(field.html_name)
            if field.name in form.errors or isinstance(field.field, forms.BooleanField):
                asked.stopped.add(field.html_name)

    def spy_on(method):
        def spy(fields, name, *rest, **more):
            asked.names.add(name)
            return method(fields, name, *rest, **more)

        return spy

    for name in ("__getitem__", "__contains__", "getlist"):
        monkeypatch.setattr(QueryDict, name, spy_on(getattr(QueryDict, name)))
    monkeypatch.setattr(forms.BaseForm, "_clean_fields", spy_on_form)
    return asked


@contextmanager
def undone():
    """Marked as a test's own, or the lock order would take a request's transactions for one."""
    block = transaction.atomic()
    block._from_testcase = True
    with block:
        yield
        transaction.set_rollback(True)


def crash_of(send, *given):
    """Nothing is kept, so that each request meets the same world."""
    cache.clear()
    with undone():
        try:
            reply = send(*given)
            reply.getvalue()
            crash = reply.status_code == 500 and "500"
        except Exception as error:
            crash = repr(error)[:80]
    return crash


def marked(value):
    """Copies of a JSON value, each with MARK in one place."""
    yield MARK
    if isinstance(value, dict):
        for key in value:
            yield from ({**value, key: each} for each in marked(value[key]))
    elif isinstance(value, list) and value:
        yield from ([each, *value[1:]] for each in marked(value[0]))


def huge_json(value):
    for each in map(json.dumps, marked(value)):
        yield from (each.replace(f'"{MARK}"', number) for number in HUGE)


def crashes(send, route, arguments, fields, asked):
    """`send` takes a path and fields."""
    path = fields.pop("path", None) or "/" + route.format(**arguments)
    asked.clear()
    assert not crash_of(send, path, fields)
    tries = [
        (name, "/" + route.format(**{**arguments, name: number}), fields)
        for name in re.findall(r"{(\w+)}", route)
        if name in arguments.keys() - NEVER_NUMBERS
        for number in HUGE
    ]
    names, found = asked.names - NEVER_NUMBERS, set()
    for name in [each for each in names if str(fields.get(each)).startswith("[{")]:
        names.remove(name)
        values = huge_json(json.loads(fields[name]))
        tries += [(name, path, {**fields, name: value}) for value in values]
    # A form cleans each field by itself, so all get the number at once. Where it gets through,
    # it is sent again among good values, to reach what lies behind the form.
    together = names & asked.by_forms
    for number in HUGE:
        asked.clear()
        if len(together) > 1 and (
            crash := crash_of(send, path, fields | dict.fromkeys(together, number))
        ):
            found.add((route, "every field", crash))
        alone = names - (together & asked.stopped) - (set() if number == HUGE[-1] else WORDS)
        tries += [(name, path, {**fields, name: number}) for name in sorted(alone)]
    return found | {
        (route, name, crash) for name, *sent in tries if (crash := crash_of(send, *sent))
    }


@pytest.mark.parametrize("route", [each for each in posts.ACTS_ONCE if not each.startswith("api/")])
def test_a_form(route, request, asked):
    world = posts.World()
    world.request = request
    fields = dict(posts.ACTS_ONCE[route](world))

    client, cookies = world.sender.client, world.sender.client.cookies

    def send(path, fields):
        client.cookies = copy.deepcopy(cookies)
        return world.sender.send(path, **fields)

    for button in [{}, *OTHER_BUTTONS.get(route, [])]:
        assert not crashes(send, route, fields, fields | button, asked)


def test_every_page(asked):
    world, found = guards.World(), set()
    red, blue = world.users["mover"], world.users["waiting"]
    User.objects.filter(pk=red.pk).update(is_staff=True)
    client = Client(headers={"Authorization": f"Bearer {world.tokens[red]}"})
    client.force_login(red)
    waiting = seating.create_game(red, Setup()).game
    over = recorded_game("round-limit", users=[red, blue]).game
    for route, answers in guards.EXPECTED.items():
        if answers["GET"] != ["405"]:
            for game in (world.game, waiting, over) if "{game_id}" in route else [world.game]:
                arguments = world.arguments | {"game_id": game.pk}
                found |= crashes(client.get, route, arguments, {}, asked)
    assert not found


def example_of(shape, schemas):
    """A JSON value with every field that the API's description gives."""
    if reference := shape.get("$ref"):
        return example_of(schemas[reference.rpartition("/")[2]], schemas)
    if choices := shape.get("anyOf"):
        return example_of(choices[0], schemas)
    if shape.get("type") == "array":
        return [example_of(shape.get("items", {}), schemas)]
    fields = shape.get("properties", {})
    return {name: example_of(each, schemas) for name, each in fields.items()} or 1


def test_every_api_request_with_a_body():
    description, found = api.get_openapi_schema(), set()
    for route, methods in description["paths"].items():
        for method in methods.keys() - {"get"}:
            with undone():
                found |= api_crashes(route[1:], method, methods[method], description)
    assert not found


def api_crashes(route, method, operation, description):
    world = posts.World()
    fields = posts.ACTS_ONCE.get(route, posts.World.running)(world)
    client = Client(headers={"Authorization": f"Bearer {tokens.make_token(world.red, 'Bot')}"})

    def send(path, body):
        return client.generic(method.upper(), path, body, "application/json")

    path, tries = "/" + route.format(**fields), []
    for name in re.findall(r"{(\w+)}", route):
        paths = ("/" + route.format(**{**fields, name: number}) for number in HUGE)
        tries += [(name, each, json.dumps(fields)) for each in paths]
    if body := operation.get("requestBody"):
        shape = body["content"]["application/json"]["schema"]
        for name, example in example_of(shape, description["components"]["schemas"]).items():
            value = OBJECTS.get(name, fields.get(name, example))
            rest = json.dumps({**fields, name: MARK})
            tries += [(name, path, rest.replace(f'"{MARK}"', each)) for each in huge_json(value)]
    return {(route, name, crash) for name, *sent in tries if (crash := crash_of(send, *sent))}
