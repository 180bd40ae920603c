"""Prints what outside programs can rely on, as JSON: routes, the API, commands and settings."""

import json
import os
import re
from pathlib import Path
from unittest import mock

import django

PACKAGES = ("accounts", "clubs", "domination_site", "games", "languages", "web")


def routes(patterns, prefix="/"):
    for entry in patterns:
        route = prefix + re.sub(r"\(\?P<\w+>.*?\)|<[\w:]+>", "{}", str(entry.pattern)).strip("^$")
        if hasattr(entry, "url_patterns") and route != "/admin/":  # which is Django's own
            yield from routes(entry.url_patterns, route)
        else:
            yield f"route {route}"


def fields(schema, document, path="", within=()):
    if reference := schema.get("$ref"):
        if reference not in within:
            target = document["components"]["schemas"][reference.rpartition("/")[2]]
            yield from fields(target, document, path, (*within, reference))
        return
    for name, inner in schema.get("properties", {}).items():
        yield f"{path}.{name}"
        yield from fields(inner, document, f"{path}.{name}", within)
    inside = [schema.get("items"), schema.get("additionalProperties")]
    for inner in inside + [s for key in ("anyOf", "oneOf", "allOf") for s in schema.get(key, ())]:
        if isinstance(inner, dict):
            yield from fields(inner, document, path, within)


def api():
    from django.test import Client

    document = Client(headers={"Host": "localhost"}).get("/api/v1/openapi.json").json()
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            call = f"API {method.upper()} {path}"
            yield call
            yield from (f"{call} ?{each['name']}" for each in operation.get("parameters", ()))
            bodies = {"body": operation.get("requestBody", {})}
            bodies |= {code: it for code, it in operation["responses"].items() if code < "300"}
            for label, body in bodies.items():
                for content in body.get("content", {}).values():
                    yield from fields(content.get("schema", {}), document, f"{call} {label}")


def commands():
    from django.core.management import BaseCommand, get_commands, load_command_class

    common = BaseCommand().create_parser("", "")._option_string_actions
    for name, app in get_commands().items():
        if app not in PACKAGES:
            continue
        yield f"command {name}"
        actions = load_command_class(app, name).create_parser("", name)._actions
        for place, _ in enumerate((a for a in actions if not a.option_strings), 1):
            yield f"command {name}, argument {place}"
        for action in actions:
            for flag in set(action.option_strings) - set(common):
                yield f"flag {name} {flag}"
                if not action.required:
                    yield f"flag {name} {flag}, being optional"
                yield from (f"flag {name} {flag} {choice}" for choice in action.choices or ())


def start_and_list_settings():
    """A setting is a variable that the docs name and that the site reads as it starts."""
    environ = type(os.environ)
    get = environ.__getitem__
    with mock.patch.object(environ, "__getitem__", autospec=True, side_effect=get) as read:
        django.setup()
    docs = "".join(path.read_text() for path in Path("docs").rglob("*.md"))
    names = {call.args[1] for call in read.call_args_list}
    return [f"setting {name}" for name in names if f"| `{name}` |" in docs]


def main():
    settings = start_and_list_settings()
    from django.urls import get_resolver

    found = {*settings, *routes(get_resolver().url_patterns), *api(), *commands()}
    print(json.dumps(sorted(found), indent=0))


if __name__ == "__main__":
    main()
