"""What is drawn over the islands: arrows, a battle's dice and outcome, and planned pieces."""

import math
from collections import Counter
from collections.abc import Container, Sequence
from html import escape

from games.drawing.captions import signed
from games.drawing.islands import natural_width
from games.drawing.layout import Layout, Spot
from games.drawing.marks import Arrow, Battle, PlannedPieces

_HEAD = 26
_ROOM_FOR_A_LABEL = 250  # a shorter arrow would vanish under it, so it goes to one side

_DIE = 52
_WIDEST_WORDS = 380
_ISLAND = 82  # half its side
_LABEL = 40, 17  # half the width and height of an arrow's

_LEFT, _RIGHT = -66, 84
_RIGHT_IN_DANGER = 34  # short of the warning sign


def arrow_art(
    arrow: Arrow, source: Spot, target: Spot, told: tuple[str, str] | None = None
) -> tuple[str, str]:
    """What goes under the islands, and what goes over them.

    It is drawn along the x axis and turned into place, so that only its length varies.
    `told` has the ends of the battle that has a box with its dice, and so needs no label.
    """
    across, down = target.x - source.x, target.y - source.y
    length = math.hypot(across, down)
    inset = min(92, round(length * 0.3))
    tip = round(length) - inset
    turned = f"translate({source.x} {source.y})rotate({math.degrees(math.atan2(down, across)):.0f})"
    opening = f'<g class="arrow {arrow.kind} seat-{arrow.seat}"><g transform="{turned}">'
    if arrow.kind == "sailed":
        # A voyage bows, so as not to be taken for an attack or to hide a lane.
        course = f'd="M0 0Q{round(length / 2)} {-round(length / 6)} {tip - _HEAD} -5"'
        return (
            f'{opening}<path class="foam" {course}/><path class="wake" {course}/></g></g>',
            f'{opening}<path d="M{tip} 0l-27-20-6 29z"/></g></g>',
        )
    shaft = tip - _HEAD - inset
    shape = f'<path d="M{inset} 0l{shaft + 4}-9-4-11 {_HEAD} 20-{_HEAD} 20 4-11z"/>'
    if arrow.kind != "attack" and arrow[:2] == told:
        return "", f"{opening}{shape}</g></g>"
    return "", f"{opening}{shape}</g>{_label(arrow, *label_place(source, target))}</g>"


def label_place(source: Spot, target: Spot) -> tuple[int, int]:
    across, down = target.x - source.x, target.y - source.y
    length = math.hypot(across, down)
    share = (length / 2 - 12) / length
    x, y = round(source.x + across * share), round(source.y + down * share)
    if length < _ROOM_FOR_A_LABEL:
        x, y = (x, y + 30) if abs(across) > abs(down) else (x + 52, y + 8)
    return x, y


def _label(arrow: Arrow, x: int, y: int) -> str:
    # These speak of the island, so they are true whichever side reads them.
    label = arrow.label or {"won": "taken", "lost": "held"}.get(arrow.kind)
    if not label:
        return ""
    width = 15 * len(label) + 20
    return (
        f'<rect x="{x - width // 2}" y="{y - 17}" width="{width}" height="34" rx="17"/>'
        f'<text x="{x}" y="{y + 9}">{escape(label)}</text>'
    )


def battle_box_art(
    battle: Battle, layout: Layout, held: Container[str], arrows: Sequence[Arrow]
) -> str:
    event = battle.event
    length = min(_WIDEST_WORDS, round(1.3 * natural_width(battle.words)), layout.width - 44)
    width, height = max(length, 250 * bool(event["dice"])) + 32, 116 if event["dice"] else 58
    x, y = _place(battle, layout, held, arrows, width // 2, height // 2)
    dice = '<text class="against" y="-11">v</text>' if event["dice"] else ""
    sides = (event["seat"], event["army"], -128), (event["defender"], event["bonus"], 24)
    for die, (seat, bonus, left) in zip(event["dice"], sides, strict=False):
        left += 0 if bonus else 26
        dice += (
            f'<rect class="banner seat-{seat}" x="{left}" y="-50" '
            f'width="{_DIE * (2 if bonus else 1)}" height="{_DIE}" rx="12"/>'
            f'<use href="#art-die{die}" x="{left}" y="-50" width="{_DIE}" height="{_DIE}"/>'
        )
        if bonus:
            dice += f'<text class="adds" x="{left + 76}" y="-13">{signed(bonus)}</text>'
    return (
        f'<g class="battle-box {battle.tone}" transform="translate({x} {y})" aria-hidden="true">'
        f'<rect class="slab" x="{-width // 2}" y="{-height // 2}" width="{width}" '
        f'height="{height}" rx="18"/>{dice}'
        f'<text class="words" y="{height // 2 - 17}" textLength="{length}" '
        f'lengthAdjust="spacingAndGlyphs">{escape(battle.words)}</text></g>'
    )


def _place(
    battle: Battle,
    layout: Layout,
    held: Container[str],
    arrows: Sequence[Arrow],
    across: int,
    down: int,
) -> tuple[int, int]:
    """The place around the target where the box hides least. The sizes are halves."""
    ends = battle.event["source"], battle.event["target"]
    target = layout.spots[ends[1]]
    near = [
        (spot, 20 if island in ends else 3 if island in held else 1)
        for island, spot in layout.spots.items()
        if abs(spot.x - target.x) < 2 * (across + _ISLAND) and abs(spot.y - target.y) < 400
    ]

    def hidden(place: tuple[int, int], spot: Spot) -> int:
        wide = min(across + _ISLAND - abs(spot.x - place[0]), 2 * _ISLAND)
        high = min(down + _ISLAND - abs(spot.y - place[1]), 2 * down)
        return max(wide, 0) * max(high, 0)

    beside, above = across + _ISLAND, down + _ISLAND + 4
    offsets = [(dx, dy) for dx in (0, -across, across) for dy in (-above, above)]
    offsets += [(dx, dy) for dx in (-beside, beside) for dy in (0, -down, down)]
    places = [
        (
            max(across + 4, min(target.x + dx, layout.width - across - 4)),
            max(down + 4, min(target.y + dy, layout.height - down - 4)),
        )
        for dx, dy in offsets
    ]
    labels = [
        label_place(layout.spots[arrow.source], layout.spots[arrow.target])
        for arrow in arrows
        if arrow.kind == "attack" or (arrow.kind != "sailed" and arrow[:2] != ends)
    ]

    def harm(place: tuple[int, int]) -> tuple[int, int]:
        """What the box would hide. Arrows' labels count most, as they are drawn over its words."""
        clashes = sum(
            abs(x - place[0]) < across + _LABEL[0] and abs(y - place[1]) < down + _LABEL[1]
            for x, y in labels
        )
        return clashes, sum(hidden(place, spot) * cost for spot, cost in near)

    return min(places, key=harm)


def planned_pieces_art(spot: Spot, ghosts: PlannedPieces, is_held: bool, threatened: bool) -> str:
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
