"""One island with its pieces and its name, drawn around the origin."""

import unicodedata
from functools import lru_cache
from html import escape

from games.drawing.layout import Box, Spot
from games.engine.state import Holding

COASTS = 6  # shapes in the artwork
_ROW_WIDTH = 138
_PIECE_SIZES = {"castle": 66, "city": 60, "village": 52, "defense": 44, "boat": 56}
_ARMY_SIZE = 52
_NAME_SCALE = 1.22  # from a name's natural width to its width in board.css's larger letters
_RIBBON_WIDTH = 186
_RIBBON_TOP, _RIBBON_HEIGHT = 47, 39
_EMBLEM, _PADDING = 19, 12
_LONGEST_NAME = 190  # in its natural width; a longer one would be squeezed past reading


def island_art(spot: Spot, held: Holding | None) -> str:
    island = spot.island
    land = "clearing" if spot.has_own_coast else f"isle{spot.variety % COASTS}"
    return (
        f'<g class="isle {island_classes(spot, held)}" transform="translate({spot.x} {spot.y})">'
        f'<use href="#art-{land}" class="coast"/>'
        f'<path d="M0 0h0" marker-start="url(#stamp-{island.resource}-land)"/>'
        f'<text class="number" x="-39" y="-31">{island.number}</text>'
        f"{_pieces(held) if held else ''}{_ribbon(island.name, held)}</g>"
    )


def island_classes(spot: Spot, held: Holding | None) -> str:
    standing = "" if held is None else f" seat-{held.seat}{'' if held.owned else ' claimed'}"
    return f"{spot.island.resource}{standing}"


def ribbon_box(spot: Spot) -> Box:
    """The most room that the island's name takes, which is when someone holds it."""
    width = min(_RIBBON_WIDTH, _name_length(shortened(spot.island.name)) + _EMBLEM + _PADDING)
    return Box(spot.x - width / 2, spot.y + _RIBBON_TOP, width, _RIBBON_HEIGHT)


def land_box(spot: Spot) -> Box:
    """The part of an island that its number, its resource and its pieces stand on."""
    return Box(spot.x - 70, spot.y - 66, 140, 66 + _RIBBON_TOP)


def _pieces(held: Holding) -> str:
    names = ["castle" if held.castle else None, held.base, "defense" if held.defense else None]
    row = [(name, 1) for name in names if name]
    row += [
        (f"army{level}", held.armies.count(level))
        for level in sorted(set(held.armies), reverse=True)
    ]
    # On a crowded island the boats lie off the shore, and the armies stand in front of the rest.
    crowded = len(row) + bool(held.boats) > 3
    if held.boats and not crowded:
        row.append(("boat", held.boats))
    overlap = 0.6 if len(row) > 3 else 0.76
    natural = sum(_size(name) for name, _ in row) * overlap
    moored = crowded and held.boats
    scale = min(1.15, (_ROW_WIDTH - 8 * bool(moored)) / natural)
    left = (14 if moored else 0) - natural * scale / 2
    placed = [("boat", held.boats, -78.0, 34, 54.0)] if moored else []
    for name, number in row:
        size = _size(name) * scale
        foot = 36 if len(row) > 3 and not name.startswith("army") else 48
        placed.append((name, number, left + size * overlap / 2, foot, size))
        left += size * overlap
    pieces = counts = ""
    for name, number, x, foot, size in placed:
        pieces += _use(name, round(x - size / 2), round(foot - size), round(size))
        if number > 1:
            # An upgraded army wears its rank where the others have their count.
            y = round(foot - size + 12) if name in ("army1", "army2") else foot - 2
            counts += f'<text class="count" x="{round(x + size / 6)}" y="{y}">{number}</text>'
    return pieces + counts


def _size(piece: str) -> int:
    return _PIECE_SIZES.get(piece, _ARMY_SIZE)


def _use(art: str, x: int, y: int, size: int) -> str:
    return f'<use href="#art-{art}" x="{x}" y="{y}" width="{size}" height="{size}"/>'


def _ribbon(name: str, held: Holding | None) -> str:
    label = shortened(name)
    emblem = _EMBLEM if held else 0
    width = min(_RIBBON_WIDTH, _name_length(label) + emblem + _PADDING)
    left = -width // 2
    # A stated text length makes the name fit its ribbon in whichever font the reader has.
    return (
        f'<rect class="ribbon" x="{left}" y="{_RIBBON_TOP}" width="{width}" '
        f'height="{_RIBBON_HEIGHT}" rx="9"/>'
        f"{_use(f'seat{held.seat}', left + 4, 58, 18) if held else ''}"
        f'<text class="name" x="{emblem // 2}" y="78" textLength="{width - emblem - _PADDING}" '
        f'lengthAdjust="spacingAndGlyphs">{escape(label)}</text>'
    )


def _name_length(label: str) -> int:
    return max(18, round(_NAME_SCALE * natural_width(label)))


def shortened(name: str) -> str:
    label = name = " ".join(name.split())
    while len(label) > 24 or natural_width(label) > _LONGEST_NAME:
        name = name[:-1].rstrip()
        label = f"{name}…"
    return label


def natural_width(text: str) -> int:
    return sum(map(_letter_width, text))


@lru_cache(maxsize=1024)  # for large maps: shortening a long name measures it again and again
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
