"""One island with its pieces and its name, drawn around the origin."""

import unicodedata
from functools import lru_cache
from html import escape

from games.drawing.layout import Spot
from games.engine.state import Holding

COASTS = 6  # shapes in the artwork
_ROW_WIDTH = 138
_PIECE_SIZES = {"castle": 66, "city": 60, "village": 52, "defense": 44}
_ARMY_SIZE = 52
_OVERLAP = 0.76  # pieces stand closer than their boxes are wide
_NAME_WIDTH = 146
_LONGEST_NAME = 190  # in its natural width; a longer one would be squeezed past reading


@lru_cache(maxsize=8192)
def island_art(spot: Spot, held: Holding | None) -> str:
    island = spot.island
    standing = "" if held is None else f" seat-{held.seat}{'' if held.owned else ' claimed'}"
    return (
        f'<g class="isle {island.resource}{standing}" transform="translate({spot.x} {spot.y})">'
        f'<use href="#art-isle{spot.variety % COASTS}"/><use href="#art-{island.resource}-land"/>'
        f'<text class="number" x="-39" y="-31">{island.number}</text>'
        f"{_pieces(held) if held else ''}{_ribbon(island.name, held)}</g>"
    )


def _pieces(held: Holding) -> str:
    names = ["castle" if held.castle else None, held.base, "defense" if held.defense else None]
    row = [(name, _PIECE_SIZES[name], 1) for name in names if name]
    row += [
        (f"army{level}", _ARMY_SIZE, held.armies.count(level))
        for level in sorted(set(held.armies), reverse=True)
    ]
    if held.boats:
        row.append(("boat", 56, held.boats))
    natural = sum(size for _, size, _ in row) * _OVERLAP
    room = _ROW_WIDTH + 10 * max(0, len(row) - 3)
    scale = min(1.15, room / natural)
    left, drawn, counts = -natural * scale / 2, "", ""
    for name, size, number in row:
        width = size * scale
        middle = left + width * _OVERLAP / 2
        left += width * _OVERLAP
        drawn += _use(name, round(middle - width / 2), round(48 - width), round(width))
        if number > 1:
            counts += f'<text class="count" x="{round(middle + width / 4)}" y="44">{number}</text>'
    return drawn + counts


def _use(art: str, x: int, y: int, size: int) -> str:
    return f'<use href="#art-{art}" x="{x}" y="{y}" width="{size}" height="{size}"/>'


def _ribbon(name: str, held: Holding | None) -> str:
    label = _shortened(name)
    # A stated text length makes the name fit its ribbon in whichever font the reader has.
    length = min(_NAME_WIDTH, max(14, _natural_width(label)))
    emblem = 20 if held else 0
    width = length + emblem + 18
    left = -width // 2
    return (
        f'<rect class="ribbon" x="{left}" y="48" width="{width}" height="34" rx="9"/>'
        f"{_use(f'seat{held.seat}', left + 6, 56, 18) if held else ''}"
        f'<text class="name" x="{emblem // 2}" y="74" textLength="{length}" '
        f'lengthAdjust="spacingAndGlyphs">{escape(label)}</text>'
    )


def _shortened(name: str) -> str:
    label = name = " ".join(name.split())
    while _natural_width(label) > _LONGEST_NAME or len(label) > 24:
        name = name[:-1].rstrip()
        label = f"{name}…"
    return label


def _natural_width(text: str) -> int:
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> int:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 26
    if letter in "mwMW…":
        return 21
    if letter in "iljtfrI .,'-":
        return 9
    return 17 if letter.isupper() else 14
