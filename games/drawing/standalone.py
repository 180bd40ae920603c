"""The pages' SVG as a document that needs no page: its artwork and styles are written into it.

One shape serves every seat and resource, light and dark, so the artwork takes its colours from
CSS variables, which the PNG renderer doesn't know. To keep the stylesheets as the only copy of the
colours, each `<use>` or stamp becomes a copy of what it names, and each element gets its own style,
resolved. Of CSS this reads what the board needs: class selectors, in the light scheme.
"""

import re
from copy import deepcopy
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

_SHEETS = ("site/site.css", "games/board.css")
_PAINTED = ("--", "fill", "stroke", "opacity", "paint-order", "font-size")
_IGNORED = re.compile(r"/\*.*?\*/|@[^{;]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}", re.DOTALL)
_SELECTOR = re.compile(r'(?:svg |\.([\w-]+) )?((?:\.[\w-]+)+)(\[class\*="seat-"\])?( \+ use)?')
_NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_VARIABLE = re.compile(r"var\((--[\w-]+)(?:, ([^)]*))?\)")


class _Rule(NamedTuple):
    weight: int
    within: str
    classes: frozenset[str]
    needs_seat: bool
    is_for_next: bool
    style: dict[str, str]


def standalone(markup: str) -> Element:
    """An SVG of the board or its thumbnail, with its artwork and styles written in."""
    root = ElementTree.fromstring(_NOT_XML.sub(" ", markup))
    _settle(root, "", _sheets()[0], "")
    return root


def colour(variable: str, classes: str = "") -> str:
    """The value of a CSS variable, on an element of the board that has these classes."""
    return (_sheets()[0] | _style_of("board", classes, ""))[variable]


def _settle(element: Element, within: str, variables: dict[str, str], after: str) -> None:
    """`within` has the classes of the elements around it, and `after` those of the one before."""
    classes = element.get("class", "")
    style = _style_of(within, classes, after if element.tag == "use" else "")
    variables = variables | {name: value for name, value in style.items() if name[:2] == "--"}

    def resolve(found: re.Match[str]) -> str:
        value = variables.get(found[1], "initial")
        return (found[2] or "none") if value == "initial" else value

    for name, value in style.items():
        if name[:2] != "--":
            element.set(name, _VARIABLE.sub(resolve, value))
    if stamp := element.attrib.pop("marker-start", None):
        element.tag, element.attrib = "use", {"href": stamp.removeprefix("url(").removesuffix(")")}
    # A drawn coast is a bare outline in the picture itself, which inherits these attributes.
    if element.tag == "use" and element.attrib["href"][1:] in _artwork():
        _copy_art_into(element)
    before = ""
    for child in element:
        _settle(child, f"{within} {classes}".strip(), variables, before)
        before = child.get("class", "")


def _copy_art_into(use: Element) -> None:
    art = deepcopy(_artwork()[use.attrib.pop("href")[1:]])
    x, y = use.attrib.pop("x", "0"), use.attrib.pop("y", "0")
    placing = f"{use.get('transform', '')} translate({x} {y})"
    if art.tag == "symbol":  # all are square, and one with no size fills the symbol around it
        side = art.attrib.pop("viewBox").split()[-1]
        placing += f" scale({float(use.get('width', side)) / float(side):.3f})"
    if art.tag in ("symbol", "marker"):
        art.tag = "g"
    use.tag = "g"
    use.set("transform", placing)
    use.append(art)


@lru_cache(maxsize=4096)
def _style_of(within: str, classes: str, after: str) -> dict[str, str]:
    style: dict[str, str] = {}
    for rule in _sheets()[1]:
        subject = after if rule.is_for_next else classes
        fits = rule.classes <= set(subject.split()) and ("seat-" in subject or not rule.needs_seat)
        if fits and rule.within in ("", *within.split()):
            style |= rule.style
    return style


@cache
def _artwork() -> dict[str, Element]:
    art = ElementTree.fromstring(render_to_string("games/drawing/_art.svg"))
    return {each.attrib.pop("id"): each for each in art.iter() if "id" in each.attrib}


@cache
def _sheets() -> tuple[dict[str, str], list[_Rule]]:
    """The variables of `:root`, and the rules in the order in which they overrule each other."""
    text = "".join(Path(str(finders.find(name))).read_text("utf-8") for name in _SHEETS)
    variables: dict[str, str] = {}
    rules = []
    for selectors, body in re.findall(r"([^{}]+)\{([^{}]*)\}", _IGNORED.sub("", text)):
        body = re.sub(r"font: \d+ (\d+px)[^;]*", r"font-size: \1", body)
        pairs = re.findall(r"([\w-]+):\s*([^;]*[^;\s])", body)
        style = {name: value for name, value in pairs if name.startswith(_PAINTED)}
        for selector in map(str.strip, selectors.split(",")):
            if selector == ":root":
                variables |= style
            elif style and (found := _SELECTOR.fullmatch(selector)):
                within, classes, seat, following = found.groups("")
                weight = selector.count(".") + bool(seat)
                names = frozenset(classes[1:].split("."))
                rules.append(_Rule(weight, within, names, bool(seat), bool(following), style))
    return variables, sorted(rules, key=lambda rule: rule.weight)
