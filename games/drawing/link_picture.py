"""A board beside a few lines about its game, as a PNG for link previews."""

import re
import unicodedata
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from games.drawing.board import draw_board
from games.drawing.islands import natural_width
from games.drawing.marks import Marks
from games.drawing.standalone import colour, standalone
from games.drawing.thumbnail import draw_thumbnail
from games.engine.board import Board
from games.engine.state import State

WIDTH, HEIGHT = 1200, 630  # the shape that chat apps show uncropped
# More would be specks, and slow to draw, so a larger map is drawn as in the lists of games.
MOST_ISLANDS, MOST_LANES = 40, 100

_FONT = Path(__file__).parent / "fonts" / "Roboto-Bold.ttf"  # a server may have none of its own
# What that font lacks: all but Latin, Greek, Cyrillic and their punctuation.
_MISSING = re.compile(
    "[^ -~\xa0-\u0377\u0386-\u03ce\u0400-\u052f\u1e00-\u1eff\u2010-\u2027\u20a0-\u20be]"
)
_PANEL, _MARGIN = 450, 44
_ROOM = _PANEL - 2 * _MARGIN
_MEASURED_AT = 26  # the font size that `natural_width` suits


class LinkPreview(NamedTuple):
    position: State | Board
    headings: tuple[str, ...]  # the first that the font can draw is used
    seats: tuple[str, ...]  # names, and "" for a free seat
    facts: tuple[str, ...]  # up to three short lines
    held: int = 0  # how many of the free seats are kept for people who were invited


def draw_png(poster: LinkPreview, width: int = WIDTH) -> bytes:
    return rasterise(preview_svg(poster), width)


def rasterise(svg: str, width: int | None = None) -> bytes:
    from resvg_py import svg_to_bytes  # most processes never draw one

    return svg_to_bytes(svg, width=width, skip_system_fonts=True, font_files=[str(_FONT)])


def preview_svg(poster: LinkPreview) -> str:
    heading = next(filter(None, map(_drawable, poster.headings)))
    lines = _wrapped(heading, 46)
    words = [_text("DOMINATION", _MARGIN, 72, 26, colour("--gold"), 'letter-spacing="5"')]
    words += (_text(line, _MARGIN, 138 + 54 * row, 46) for row, line in enumerate(lines))
    words += _seats(poster, top=148 + 54 * len(lines))
    for row, fact in enumerate(reversed(poster.facts)):
        y = HEIGHT - _MARGIN - 44 * row
        words.append(_text(_cut(fact, 32), _MARGIN, y, 32, colour("--gold")))
    board = board_element(poster.position, Marks())
    frame = {"x": _PANEL + 12, "y": 12, "width": WIDTH - _PANEL - 24, "height": HEIGHT - 24}
    board.attrib |= {name: str(value) for name, value in frame.items()}
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        'font-family="Roboto" font-weight="700">'
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="{colour("--sea")}"/>'
        f'<rect width="{_PANEL}" height="{HEIGHT}" fill="{colour("--navy")}"/>'
        f"{ElementTree.tostring(board, encoding='unicode')}{''.join(words)}</svg>"
    )


def board_element(position: State | Board, marks: Marks) -> ElementTree.Element:
    board = position.board if isinstance(position, State) else position
    if len(board.islands) <= MOST_ISLANDS and len(board.lanes) <= MOST_LANES:
        markup = draw_board(position, marks=marks)
    else:
        markup = draw_thumbnail(board, position.islands if isinstance(position, State) else {})
    root = standalone(markup)
    for label in root.iter("text"):
        label.text = _drawable(label.text or "")
    root.set("text-anchor", "middle")
    return root


def _seats(poster: LinkPreview, top: int) -> Iterator[str]:
    for seat, name in enumerate(poster.seats):
        y, tint = top + 50 * seat, "#fff" if name else "#a9c3d1"
        if isinstance(poster.position, State):
            mark = (
                f'<svg class="board"><g fill="{colour("--seat", f"isle seat-{seat}")}" '
                f'stroke="#fff" stroke-width="3"><use href="#art-seat{seat}" x="{_MARGIN}" '
                f'y="{y - 26}" width="28"/></g></svg>'
            )
            yield ElementTree.tostring(standalone(mark)[0], encoding="unicode")
        else:  # colours are drawn at the start
            look = f'fill="{tint}"' if name else 'fill="none" stroke-dasharray="5.5 4"'
            yield (
                f'<circle cx="{_MARGIN + 14}" cy="{y - 12}" r="12" stroke="{tint}" '
                f'stroke-width="3" {look}/>'
            )
        empty = "Held seat" if poster.seats[:seat].count("") < poster.held else "Free seat"
        label = (_drawable(name) or f"Player {seat + 1}") if name else empty
        yield _text(_cut(label, 32, _ROOM - 44), _MARGIN + 44, y, 32, tint)


def _text(words: str, x: int, y: int, size: int, fill: str = "#fff", more: str = "") -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}" {more}>{escape(words)}</text>'


def _drawable(text: str) -> str:
    """The text without what the font lacks, such as emoji. Empty if letters would be lost."""
    text = unicodedata.normalize("NFC", text)
    if any(letter.isalnum() for letter in _MISSING.findall(text)):
        return ""
    return " ".join(_MISSING.sub(" ", text).split())


def _fits(text: str, size: int, room: int = _ROOM) -> bool:
    # Greek and Cyrillic letters are wider than the estimate takes them to be.
    width = natural_width(text) + 3 * sum(letter.isalpha() and letter > "ɏ" for letter in text)
    return width * size <= room * _MEASURED_AT


def _cut(text: str, size: int, room: int = _ROOM) -> str:
    label = text
    while not _fits(label, size, room):
        text = text[:-1].rstrip()
        label = f"{text}…"
    return label


def _wrapped(text: str, size: int) -> list[str]:
    """The text on one line or two."""
    words, count = text.split(), 1
    while count < len(words) and _fits(" ".join(words[: count + 1]), size):
        count += 1
    return [_cut(" ".join(part), size) for part in (words[:count], words[count:]) if part]
