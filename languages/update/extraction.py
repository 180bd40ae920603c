"""Finds the messages in Python, templates and scripts, and the text that should be one."""

import ast
import html
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from babel.messages.extract import extract_javascript
from django.template.base import Lexer, TokenType

from languages.messages import PLACEHOLDER
from languages.script_words import SCRIPT_CONTEXT
from languages.tags import read_tag

ROOT = Path(__file__).parents[2]
PACKAGES = ("accounts", "clubs", "domination_site", "games", "languages", "web")
# Templates that only staff read.
_IN_ENGLISH = re.compile(r"/staff/|papers/edit|emails/(alarm|_problem)")
# Where the text stands among each function's arguments.
_TEXT_AT = {
    "t": 0,
    "Message": 0,
    "gettext_lazy": 0,
    "ngettext_lazy": 0,
    "Malformed": 0,
    "BadRecord": 0,
    "Refusal": 1,
}
_FILTERED = re.compile(r'"([^"]+)"\|t\b')
_UNREAD = re.compile(r"<(script|style|code|pre)\b.*?</\1>|<!doctype html>", re.DOTALL)
_CLASSES = re.compile(r"\{% block \w+_class %\}.*?\{% endblock %\}")
_READ_ATTRIBUTE = re.compile(r'\b(?:alt|aria-label|placeholder|title)="([^"]*)"')
_NOTE = re.compile(r"Translators: (.*)")


class Found(NamedTuple):
    file: str
    text: str
    plural: str = ""
    context: str = ""
    note: str = ""


class Fault(NamedTuple):
    place: str
    what: str


def scan(root: Path = ROOT) -> Iterator[Found | Fault]:
    readers = {".py": _in_python, ".js": _in_script}
    for package in PACKAGES:
        for path in sorted((root / package).rglob("*")):
            if path.suffix in readers and "migrations" not in path.parts:
                yield from readers[path.suffix](str(path.relative_to(root)), path.read_text())
    for path in sorted((root / "templates").rglob("*.*")):
        yield from _in_template(str(path.relative_to(root)), path.read_text())


def _in_python(file: str, source: str) -> Iterator[Found | Fault]:
    lines = ["", "", *source.splitlines()]
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name, place = _name_of(call), f"{file}:{call.lineno}"
        if name in ("format_html", "mark_safe") and call.args and _name_of(call.args[0]) == "t":
            yield Fault(place, "a translation is taken for markup")
        if name not in _TEXT_AT or not (arguments := call.args[_TEXT_AT[name] :]):
            continue
        if isinstance(arguments[0], ast.JoinedStr | ast.BinOp | ast.IfExp):
            yield Fault(place, "a message must be one piece of text, with {placeholders}")
        if not (text := _literal(arguments[0])):
            continue
        named = {keyword.arg: keyword.value for keyword in call.keywords}
        plural = _literal(arguments[1]) if arguments[1:] else ""
        lacking = {found[1] for found in PLACEHOLDER.finditer(text + plural)} - named.keys()
        if lacking and name != "Message" and None not in named:
            yield Fault(place, f"no value for {', '.join(sorted(lacking))}")
        note = _NOTE.search(lines[call.lineno])
        yield Found(file, text, plural, _literal(named.get("context")), note[1] if note else "")


def _name_of(node: ast.AST) -> str:
    return getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""


def _literal(node: ast.AST | None) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _in_script(file: str, source: str) -> Iterator[Found]:
    calls: Iterator[Any] = extract_javascript(
        io.BytesIO(source.encode()), {"t": None}, ["Translators:"], {"parse_template_string": True}
    )
    for _line, _name, arguments, notes in calls:
        text, plural, *_ = (*arguments, "") if isinstance(arguments, tuple) else (arguments, "")
        plural = plural if "{count}" in (plural or "") else ""
        note = " ".join(notes).removeprefix("Translators: ")
        if text:
            yield Found(file, text, plural, SCRIPT_CONTEXT, note)


def _in_template(file: str, source: str) -> Iterator[Found | Fault]:
    tokens = Lexer(_CLASSES.sub("", source)).tokenize()[::-1]
    unmarked, note = [], ""
    while tokens:
        token = tokens.pop()
        if token.token_type == TokenType.TEXT:
            unmarked.append(token.contents)
        elif token.token_type == TokenType.COMMENT:
            note = found[1] if (found := _NOTE.match(token.contents)) else ""
        elif token.token_type == TokenType.BLOCK and token.contents.split()[0] == "t":
            marked = read_tag(token, tokens)
            yield Found(file, marked.text, marked.plural, marked.context, note)
            unmarked.append(" ")
            note = ""
        else:
            unmarked.append(" ")
    yield from (Found(file, text) for text in _FILTERED.findall(source))
    if not _IN_ENGLISH.search(file):
        page = _UNREAD.sub("", "".join(unmarked))
        for text in (*re.split(r"<[^>]*>", page), *_READ_ATTRIBUTE.findall(page)):
            if re.search("[A-Za-z]{2}", html.unescape(text)):
                yield Fault(file, f"text outside {{% t %}}: {' '.join(text.split())[:60]}")
