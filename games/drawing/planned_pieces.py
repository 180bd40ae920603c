"""Pieces that are only planned: pale, inside a dashed outline."""

from collections import Counter

from games.drawing.layout import Spot
from games.drawing.marks import Ghosts

_LEFT, _RIGHT = -66, 84
_RIGHT_IN_DANGER = 34  # short of the warning sign


def ghost_art(spot: Spot, ghosts: Ghosts, is_held: bool, threatened: bool) -> str:
    """Planned pieces as SVG: pale, inside a dashed outline.

    They stand on a free island, and hover over a held one so as to hide no real piece.
    """
    counts = Counter(ghosts.arts)
    right = _RIGHT_IN_DANGER if threatened else _RIGHT
    size = min(46 if is_held else 58, (right - _LEFT) // len(counts))
    width = size * len(counts)
    left, top = (30 - width // 2, -62 - size) if is_held else (-width // 2, 40 - size)
    left, top = min(left, right - width), max(top, -100)
    pieces = numbers = ""
    for place, (art, count) in enumerate(counts.items()):
        x = left + place * size
        pieces += f'<use href="#art-{art}" x="{x}" y="{top}" width="{size}" height="{size}"/>'
        if count > 1:
            numbers += f'<text class="count" x="{x + size - 8}" y="{top + size}">{count}</text>'
    return (
        f'<g class="ghost seat-{ghosts.seat}" transform="translate({spot.x} {spot.y})" '
        f'aria-hidden="true"><rect class="halo" x="{left - 8}" y="{top - 4}" width="{width + 16}" '
        f'height="{size + 10}" rx="18"/>{pieces}{numbers}</g>'
    )
