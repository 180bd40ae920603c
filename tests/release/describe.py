"""Prints the public surface of the code on PYTHONPATH, as JSON.

It also runs on a release's code, so it imports nothing from the tests. Names are looked up in
the running program: an old name counts whether it is a wrapper, an import or a `__getattr__`.
Standard input holds the promised names, by module.
"""

import ast
import dis
import enum
import inspect
import json
import os
import re
import sys
import warnings
from importlib import import_module
from pathlib import Path
from unittest import mock

import django

PACKAGES = ("accounts", "clubs", "domination_site", "games")
MISSING = object()


def is_ours(thing):
    return thing.__module__.partition(".")[0] in PACKAGES


def defined_names():
    """By public module, what it defines or exports, but not what it only imports."""
    for path in sorted(path for package in PACKAGES for path in Path(package).rglob("*.py")):
        parts = [part for part in path.with_suffix("").parts if part != "__init__"]
        if "migrations" in parts or any(part.startswith("_") for part in parts):
            continue
        module = import_module(".".join(parts))
        names = list(getattr(module, "__all__", ()))
        for node in ast.parse(path.read_text()).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                names.append(node.name)
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                stored = (n for n in ast.walk(node) if isinstance(n, ast.Name))
                names += (n.id for n in stored if isinstance(n.ctx, ast.Store))
        names = [name for name in names if not name.startswith("_")]
        for name in names[:]:
            if isinstance(found := getattr(module, name, None), type):
                names += (f"{name}.{member}" for member in members(found))
        yield module.__name__, names


def members(cls):
    names = set()
    for base in filter(is_ours, cls.__mro__):
        names |= {*vars(base), *inspect.get_annotations(base)}
        if inspect.isfunction(init := vars(base).get("__init__")):
            names |= {op.argval for op in dis.get_instructions(init) if op.opname == "STORE_ATTR"}
    return {name for name in names if not name.startswith("_")}


class Default(str):
    __repr__ = str.__str__


def shown(default):
    """A plain default as it is written, and any other as dots."""
    if default is inspect.Parameter.empty:
        return default
    if isinstance(default, enum.Enum):
        default = default.value
    plain = default is None or type(default) in (bool, int, float, str) or default == ()
    return Default(repr(default) if plain else "...")


def arguments(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # inherited from a built-in
        return "(*args, **kwargs)"
    bare = [
        each.replace(annotation=each.empty, default=shown(each.default))
        for each in parameters
        if not each.name.startswith("_") or each.default is each.empty
    ]
    return str(inspect.Signature(bare))


def look_up(module, name):
    """Gives "class(a, b=1)", "def(a, b=1)" or "value", and None for what is gone."""
    outer, _, member = name.partition(".")
    found = getattr(module, outer, MISSING)
    if member and found is not MISSING:
        if not isinstance(found, type):
            return None
        if inspect.getattr_static(found, member, MISSING) is MISSING:
            return "value" if member in members(found) else None
        found = getattr(found, member, None)
    if found is MISSING:
        return None
    if issubclass(type(found), type) and not member:
        return "class" + ("()" if issubclass(found, enum.Enum) else arguments(found))
    wrapped = type(found).__name__ == "_lru_cache_wrapper"
    if wrapped or type(found).__name__ in ("function", "method"):
        return "def" + arguments(found)
    return "value"


def python_names(promised):
    wanted = dict(defined_names())
    for module, names in promised.items():
        wanted[module] = [*wanted.get(module, ()), *names]
    for path, names in wanted.items():
        try:
            module = import_module(path)
        except ModuleNotFoundError:
            continue
        yield path, {name: kind for name in sorted(names) if (kind := look_up(module, name))}


def bases(names):
    """What callers catch an exception as, and which results they may unpack."""
    for module, kinds in names.items():
        for name in (name for name, kind in kinds.items() if kind.startswith("class")):
            cls = getattr(sys.modules[module], name)
            if issubclass(cls, BaseException | tuple):
                for base in cls.__mro__[1:]:
                    if base not in (object, BaseException) and not base.__name__.startswith("_"):
                        yield f"base {base.__name__} of {module}.{name}"


def routes(patterns, prefix="/", namespace=""):
    for entry in patterns:
        route = prefix + re.sub(r"\(\?P<\w+>.*?\)|<[\w:]+>", "{}", str(entry.pattern)).strip("^$")
        if route == "/admin/":  # Django's own
            yield f"route {route}"
        elif hasattr(entry, "url_patterns"):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from routes(entry.url_patterns, route, inner)
        else:
            yield f"route {route}"
            if entry.name:
                yield f"route name {namespace}{entry.name}"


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
    warnings.simplefilter("ignore", DeprecationWarning)
    settings = start_and_list_settings()
    from django.urls import get_resolver

    # The Celery module can't be imported without this. Nothing connects to it.
    with mock.patch.dict(os.environ, REDIS_URL="redis://redis.invalid/0"):
        names = dict(python_names(json.load(sys.stdin)))
    others = {*settings, *routes(get_resolver().url_patterns), *api(), *commands(), *bases(names)}
    print(json.dumps({"python": names, "others": sorted(others)}, indent=0))


if __name__ == "__main__":
    main()
