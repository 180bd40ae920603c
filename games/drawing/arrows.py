"""What is drawn over the islands: arrows, a battle's dice and outcome, and planned pieces."""

import math
from html import escape

from games.drawing.layout import Spot
from games.drawing.marks import Arrow

_HEAD = 26
_ROOM_FOR_A_LABEL = 250  # a shorter arrow would vanish under it, so it goes to one side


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
