"""A battle's dice and outcome, lying on the map beside the island that was attacked."""

from collections.abc import Container, Sequence
from html import escape

from games.drawing.arrows import label_place
from games.drawing.captions import signed
from games.drawing.islands import natural_width
from games.drawing.layout import Layout, Spot
from games.drawing.marks import Arrow, Battle

_DIE = 52
_WIDEST_WORDS = 380
_ISLAND = 82  # half its side
_LABEL = 40, 17  # half the width and height of an arrow's


def plaque_art(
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
        f'<g class="plaque {battle.tone}" transform="translate({x} {y})" aria-hidden="true">'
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
