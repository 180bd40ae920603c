"""What is drawn over the islands: arrows, a battle's dice, and planned pieces."""

import math
from collections import Counter
from functools import lru_cache
from html import escape

from games.drawing.bent_lanes import Way, detour, lane_way, path_of, trimmed
from games.drawing.captions import signed
from games.drawing.islands import land_box, ribbon_box
from games.drawing.layout import SPACING, Box, Spot, layout_of
from games.drawing.marks import Arrow, Marks, PlannedPieces
from games.drawing.paths import length_of, without_end, without_start
from games.engine.board import Board, Point
from games.engine.board_cache import cache_by_board
from languages.messages import Message

_HEAD = 26
_SHORTEST_ARROW = 46
_VOYAGE_INSET = 90
_LONG_LANE = 300
_LABEL_WIDTH, _LABEL_HEIGHT = 72, 34
_ROOM_FOR_A_LABEL = 140  # a shorter arrow would vanish under it, so it goes to one side
_LEAST_LETTER_WIDTH = 12  # a longer word widens its label
# These speak of the island, so they are true whichever side reads them.
_OUTCOMES = {
    # Translators: One short word on an attack's arrow: the island was taken.
    "won": Message("taken", context="island"),
    # Translators: One short word on an attack's arrow: the island held out.
    "lost": Message("held", context="island"),
}

# Beside an island's number, dice and planned pieces hide no piece and no other island.
_SHELF = Box(-16, -76, 100, 48)


def arrow_art(arrow: Arrow, board: Board, *, with_label: bool = True) -> tuple[str, str]:
    """What goes under the islands, and what goes over them.

    It is drawn along the x axis and turned into place, so that only its length varies.
    """
    if arrow.kind == "sailed":
        way = detour(board, arrow.source, arrow.target)
    else:
        way = _attack_way(board, arrow.source, arrow.target)
    if way:
        return _bent_arrow(arrow, board, way, with_label)
    spots = layout_of(board).spots
    source, target = spots[arrow.source], spots[arrow.target]
    across, down = target.x - source.x, target.y - source.y
    length = math.hypot(across, down)
    turned = f"translate({source.x} {source.y})rotate({math.degrees(math.atan2(down, across)):.0f})"
    opening = f'<g class="arrow {arrow.kind} seat-{arrow.seat}"><g transform="{turned}">'
    if arrow.kind == "sailed":
        # A voyage bows, so as not to be taken for an attack or to hide a lane.
        tip = round(length) - _VOYAGE_INSET
        course = f'd="M0 0Q{round(length / 2)} {-round(length / 6)} {tip - _HEAD} -5"'
        return (
            f'{opening}<path class="foam" {course}/><path class="wake" {course}/></g></g>',
            f'{opening}<path d="M{tip} 0l-27-20-6 29z"/></g></g>',
        )
    tail, tip = _ends(source, target)
    shape = f'<path d="M{tail} 0l{tip - tail - _HEAD + 4}-9-4-11 {_HEAD} 20-{_HEAD} 20 4-11z"/>'
    return "", f"{opening}{shape}</g>{_label(arrow, board) if with_label else ''}</g>"


def _attack_way(board: Board, source: str, target: str) -> Way | None:
    """On a hand-drawn map a long straight lane counts too: a tapering arrow is lost on its edge."""
    if not board.is_hand_drawn:
        return None
    way = lane_way(board, source, target)
    return way if len(way) > 1 or len(way[0]) > 2 or length_of(way[0]) > _LONG_LANE else None


def _bent_arrow(arrow: Arrow, board: Board, way: Way, with_label: bool) -> tuple[str, str]:
    """An arrow along a bent lane. One that wraps has a head at the edge too."""
    source, target = (layout_of(board).spots[end] for end in (arrow.source, arrow.target))
    way = trimmed(way, _shore(source, way[0][1]), _shore(target, way[-1][-2]))
    shafts, heads = [without_end(line, _HEAD - 4) for line in way], ""
    for shaft, line in zip(shafts, way, strict=True):
        (x, y), (back_x, back_y) = line[-1], shaft[-1]
        angle = math.degrees(math.atan2(y - back_y, x - back_x))
        turned = f"translate({x:.0f} {y:.0f})rotate({angle:.0f})"
        heads += f'<path transform="{turned}" d="M0 0l-{_HEAD}-20v40z"/>'
    opening = f'<g class="arrow {arrow.kind} seat-{arrow.seat}">'
    course = f'd="{path_of(shafts)}"'
    body = f'<path class="foam" {course}/><path class="wake" {course}/>'
    if arrow.kind == "sailed":
        return f"{opening}{body}</g>", f"{opening}{heads}</g>"
    words = _words_on(arrow) if with_label else ""
    label = words and _plaque(words, _bent_label_box(board, arrow.source, arrow.target))
    return "", f"{opening}{body}{heads}{label}</g>"


@cache_by_board(maxsize=1024)
def _bent_label_box(board: Board, source: str, target: str) -> Box:
    """The place along a bent arrow that hides least, and is nearest to one of its own islands."""
    spots = layout_of(board).spots
    lines = sorted(_attack_way(board, source, target) or (), key=length_of, reverse=True)
    middles = [
        without_start(line, share * length_of(line))[0]
        for line in lines
        for share in (0.5, 0.6, 0.4, 0.7, 0.3, 0.8, 0.2)
    ]

    def harm(middle: Point) -> tuple[float, ...]:
        hidden = _box_around(middle).overlap
        near = sorted(spots, key=lambda island: math.dist(middle, spots[island].at))[:4]
        areas = {
            island: hidden(land_box(spots[island])) + hidden(ribbon_box(spots[island]))
            for island in near
        }
        own = areas.pop(source, 0) + areas.pop(target, 0)
        return sum(areas.values()), near[0] in areas, own

    return _box_around(min(middles, key=harm))


def _box_around(middle: Point) -> Box:
    left, top = round(middle[0] - _LABEL_WIDTH / 2), round(middle[1] - _LABEL_HEIGHT / 2)
    return Box(left, top, _LABEL_WIDTH, _LABEL_HEIGHT)


def _ends(source: Spot, target: Spot) -> tuple[int, int]:
    """How far from the source's centre an arrow starts and ends, clear of names and numbers."""
    tail = _shore(source, target.at)
    tip = math.dist((source.x, source.y), (target.x, target.y)) - _shore(target, source.at)
    lacking = max(0, _SHORTEST_ARROW - (tip - tail))
    return round(tail - lacking / 2), round(tip + lacking / 2)


def _shore(spot: Spot, towards: Point) -> float:
    across, down = abs(towards[0] - spot.x), towards[1] - spot.y
    ribbon = ribbon_box(spot)
    share = min(
        ribbon.width / 2 / max(across, 1), (ribbon.top + ribbon.height - spot.y) / max(down, 1)
    )
    crosses_ribbon = spot.y + share * down > ribbon.top
    if crosses_ribbon:
        return share * math.hypot(across, down)
    return 84 if towards[0] < spot.x else 68  # the number is on the left


@lru_cache(maxsize=1024)
def _label_box(source: Spot, target: Spot, near: tuple[Spot, ...]) -> Box:
    """The place by an arrow's middle where its label hides least of the islands that are near."""
    length = math.dist((source.x, source.y), (target.x, target.y))
    across, down = (target.x - source.x) / length, (target.y - source.y) / length
    tail, tip = _ends(source, target)
    clear = 12 + (abs(down) * _LABEL_WIDTH + abs(across) * _LABEL_HEIGHT) / 2
    is_short = tip - tail < _ROOM_FOR_A_LABEL
    hides_arrow = {
        (source.x + across * along + down * side, source.y + down * along - across * side): (
            is_short and not side
        )
        for along in ((tail + tip) / 2 + shift for shift in (0, 12, -12, 36, -36, 72, -72))
        for side in (0, clear, -clear)
    }
    return _least_harmful(hides_arrow, source, target, near)


def _least_harmful(
    hides_arrow: dict[Point, bool], source: Spot, target: Spot, near: tuple[Spot, ...]
) -> Box:
    """A label's box, at the best of the places that are the keys of `hides_arrow`."""
    others = [spot for spot in near if spot not in (source, target)]

    def harm(middle: Point) -> tuple[float, ...]:
        hidden = _box_around(middle).overlap
        return (
            sum(hidden(land_box(spot)) + hidden(ribbon_box(spot)) for spot in others),
            min(near, key=lambda spot: math.dist(middle, (spot.x, spot.y))) in others,
            hidden(ribbon_box(source)) + hidden(ribbon_box(target)),
            hides_arrow[middle],
            hidden(land_box(source)) + hidden(land_box(target)),
        )

    return _box_around(min(hides_arrow, key=harm))


def _words_on(arrow: Arrow) -> str:
    return arrow.label or str(_OUTCOMES.get(arrow.kind, ""))


def _label(arrow: Arrow, board: Board) -> str:
    if not (label := _words_on(arrow)):
        return ""
    spots = layout_of(board).spots
    source, target = spots[arrow.source], spots[arrow.target]
    middle = (source.x + target.x) / 2, (source.y + target.y) / 2
    near = [spot for spot in spots.values() if math.dist(middle, (spot.x, spot.y)) < 1.3 * SPACING]
    return _plaque(label, _label_box(source, target, (source, target, *near)))


def _plaque(label: str, box: Box) -> str:
    left, top, width, height = box
    length = max(min(15 * len(label) + 8, 62), _LEAST_LETTER_WIDTH * len(label))
    if (more := length + 10 - width) > 0:
        left, width = left - more // 2, width + more
    return (
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="14"/>'
        f'<text x="{left + width // 2}" y="{top + 26}" textLength="{length}" '
        f'lengthAdjust="spacingAndGlyphs">{escape(label)}</text>'
    )


def battle_dice_art(marks: Marks, board: Board) -> str:
    """Each side's die and what it adds, on that side's island, unless planned pieces are there."""
    if not (battle := marks.battle):
        return ""
    sides = (
        (battle["source"], battle["seat"], battle["army"]),
        (battle["target"], battle["defender"], battle["bonus"]),
    )
    art, size = "", _SHELF.height
    for die, (island, seat, bonus) in zip(battle["dice"], sides, strict=False):
        if island in marks.planned:
            continue
        spot = layout_of(board).spots[island]
        x, y = spot.x + _SHELF.left, spot.y + _SHELF.top
        art += (
            f'<rect class="banner seat-{seat}" x="{x}" y="{y}" '
            f'width="{size * (2 if bonus else 1)}" height="{size}" rx="12"/>'
            f'<use href="#art-die{die}" x="{x}" y="{y}" width="{size}" height="{size}"/>'
        )
        if bonus:
            art += f'<text x="{x + size + 22}" y="{y + 36}">{signed(bonus)}</text>'
    return art and f'<g class="battle-box" aria-hidden="true">{art}</g>'


def planned_pieces_art(spot: Spot, ghosts: PlannedPieces, is_held: bool) -> str:
    """Planned pieces as SVG: pale, inside a dashed outline.

    They stand on a free island, and beside the number of a held one.
    """
    counts = Counter(ghosts.arts)
    room = _SHELF if is_held else Box(-70, -20, 140, 60)
    size = int(min(room.height, room.width / len(counts)))
    width = size * len(counts)
    left, top = round(room.left + (room.width - width) / 2), round(room.top + room.height - size)
    pieces = numbers = ""
    for place, (art, count) in enumerate(counts.items()):
        x = left + place * size
        pieces += f'<use href="#art-{art}" x="{x}" y="{top}" width="{size}" height="{size}"/>'
        if count > 1:
            numbers += f'<text class="count" x="{x + size - 8}" y="{top + size}">{count}</text>'
    return (
        f'<g class="ghost seat-{ghosts.seat}" transform="translate({spot.x} {spot.y})" '
        f'aria-hidden="true"><rect class="halo" x="{left - 3}" y="{top - 2}" width="{width + 6}" '
        f'height="{size + 6}" rx="12"/>{pieces}{numbers}</g>'
    )
