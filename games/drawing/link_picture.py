"""A board beside a few lines about its game, as a PNG for link previews."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from django.conf import settings

from games.drawing.islands import natural_width
from games.drawing.marks import Marks
from games.drawing.position_picture import draw_position
from games.drawing.standalone import colour
from games.drawing.tiles import Tile, blank, drawable, paste, png_of
from games.engine.board import Board
from games.engine.state import State
from languages.messages import t

WIDTH, HEIGHT = 1200, 630  # the shape that chat apps show uncropped

_PANEL, _MARGIN = 450, 44
_ROOM = _PANEL - 2 * _MARGIN
_MEASURED_AT = 26  # the font size that `natural_width` suits
# A long line is set smaller before it is cut.
_HEADING_SIZES_AND_ROWS, _FACT_SIZES = ((46, 2), (39, 2), (32, 2), (30, 3)), (32, 27, 22)


class LinkPreview(NamedTuple):
    position: State | Board
    headings: tuple[str, ...]  # the first that the font can draw is used
    seats: tuple[str, ...]  # names, and "" for a free seat
    facts: tuple[str, ...]  # up to three short lines
    held: int = 0  # how many of the free seats are kept for people who were invited


def draw_png(poster: LinkPreview) -> bytes:
    picture = blank(WIDTH, HEIGHT, colour("--sea"))
    picture.paste(colour("--navy"), (0, 0, _PANEL, HEIGHT))
    for tile, x, y in panel_of(poster):
        paste(picture, tile, x, y)
    board = draw_position(poster.position, Marks(), WIDTH - _PANEL - 24, HEIGHT - 24)
    picture.paste(board, ((WIDTH + _PANEL - board.width) // 2, (HEIGHT - board.height) // 2))
    return png_of(picture, colours=256, effort=2)


def panel_of(poster: LinkPreview) -> Iterator[tuple[Tile, int, int]]:
    """The words beside the board and the seats' emblems, each with its place."""
    heading = next(filter(None, map(drawable, poster.headings)), "")
    for size, rows in _HEADING_SIZES_AND_ROWS:
        if " ".join(lines := _wrapped(heading, size, rows)) == heading:
            break
    top, row_height = (138, 54) if len(lines) < 3 else (126, 38)
    yield _site_name(), _MARGIN, 72
    for row, line in enumerate(lines):
        yield _text(line, size), _MARGIN, top + row_height * row
    for seat, name in enumerate(poster.seats):
        y, tint = 148 + 54 * min(len(lines), 2) + 50 * seat, "#fff" if name else "#a9c3d1"
        if isinstance(poster.position, State):
            emblem = (
                f'<g fill="{colour("--seat", f"isle seat-{seat}")}" stroke="#fff" '
                f'stroke-width="3"><use href="#art-seat{seat}" y="-26" width="28"/></g>'
            )
        else:  # colours are drawn at the start
            look = f'fill="{tint}"' if name else 'fill="none" stroke-dasharray="5.5 4"'
            emblem = f'<circle cx="14" cy="-12" r="12" stroke="{tint}" stroke-width="3" {look}/>'
        yield Tile(emblem, (-6, -32, 34, 8)), _MARGIN, y
        is_held = poster.seats[:seat].count("") < poster.held
        # Translators: A held seat is kept for someone who was invited.
        empty = t("Held seat") if is_held else t("Free seat")
        label = (drawable(name) or t("Player {number}", number=seat + 1)) if name else empty
        yield _text(_cut(label, 32, _ROOM - 44), 32, tint), _MARGIN + 44, y
    for row, fact in enumerate(reversed(poster.facts)):
        size = next((each for each in _FACT_SIZES if _fits(fact, each)), _FACT_SIZES[-1])
        yield _text(_cut(fact, size), size, colour("--gold")), _MARGIN, HEIGHT - _MARGIN - 44 * row


def _site_name() -> Tile:
    name = drawable(settings.SITE_NAME)
    if _fits(name.upper(), 36):  # with room for the spacing
        return _text(name.upper(), 26, colour("--gold"), 'letter-spacing="5"')
    return _text(_cut(name, 24), 24, colour("--gold"))


def _text(words: str, size: int, fill: str = "#fff", more: str = "") -> Tile:
    look = f'font-size="{size}" fill="{fill}" text-anchor="start" {more}'
    box = -size // 4, -size * 5 // 4, _PANEL - _MARGIN, size // 2
    return Tile(f"<text {look}>{escape(words)}</text>", box)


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


def _wrapped(text: str, size: int, rows: int) -> list[str]:
    """The text on at most `rows` lines."""
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == rows or _fits(f"{lines[-1]} {word}", size)):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [_cut(line, size) for line in lines]
