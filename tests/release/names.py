"""Compares today's public names, routes, commands, flags and settings with each release's."""

import json
import tempfile
from collections import defaultdict
from pathlib import Path

import griffe

from tests.release.releases import HERE, RELEASES, run_on
from tests.support.programs import ROOT


def describe(code, promised=None):
    with tempfile.TemporaryDirectory() as data:
        return run_on(code, data, HERE / "describe.py", given=json.dumps(promised or {}))


def breaks(code=ROOT):
    """A line for each thing that a release promised and the code no longer keeps."""
    released = {it.name: json.loads((it / "names.json").read_text()) for it in RELEASES}
    promised = defaultdict(list)
    for surface in released.values():
        for module, names in surface["python"].items():
            promised[module] += names
    today = json.loads(describe(code, promised))
    return [f"{version}: {it}" for version, old in released.items() for it in _compare(old, today)]


def _compare(old, new):
    for module, names in old["python"].items():
        if module not in new["python"]:
            yield f"module {module} is gone"
            continue
        before, after = _stub(module, names), _stub(module, new["python"][module])
        for found in griffe.find_breaking_changes(before, after):
            sides = (found.old_value, found.new_value)
            argument = next((f"({it.name})" for it in sides if type(it) is griffe.Parameter), "")
            yield f"{found.obj.path}{argument}: {found.kind.value}"
    yield from (f"{it} is gone" for it in sorted(set(old["others"]) - set(new["others"])))


def _stub(module, names):
    """The names as a module for griffe. They are sorted, so members follow their class."""
    lines = []
    for path, kind in names.items():
        outer, _, name = path.rpartition(".")
        word, bracket, rest = kind.partition("(")
        line = {
            "class": f"class {name}:\n def __init__{bracket}{rest}: ...",
            "def": f"def {name}{bracket}{rest}: ...",
            "value": f"{name} = ...",
        }[word]
        lines.append(" " + line if outer else line)
    return griffe.visit(module, Path(module), "\n".join(lines))
