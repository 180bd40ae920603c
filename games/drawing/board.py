"""A position as one SVG picture, put together from cached parts."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from urllib.parse import quote

from games.drawing.coasts import coasts_of, land_art
from games.drawing.islands import island_art
from games.drawing.layout import Spot, layout_of
from games.drawing.marks import IslandMark, Marks
from games.drawing.overlays import arrow_art, battle_dice_art, planned_pieces_art
from games.drawing.sea import lanes_from, lanes_layer, water_layer
from games.drawing.words import describe_holding, describe_yield
from games.engine.board import Board
from games.engine.state import Holding, State
from languages.current import cache_by_language
from languages.messages import Message, t

_LEAST_PIXELS_PER_UNIT = 0.27  # below it names can't be read, so a frame scrolls instead
_KEPT = '<g class="kept"/>'  # swap.js leaves what is there
SPOKEN_MARKS = {
    "selected": Message("Selected.", context="island"),
    "option": Message("Within reach.", context="island"),
}


def draw_board(
    position: State | Board,
    names: Sequence[str] = (),
    marks: Marks | None = None,
    link: str | None = None,
    *,
    since: State | None = None,
    has_scenery: bool = False,
) -> str:
    """The position as SVG. With `link`, each island leads to that URL with its id appended.

    For a page that shows `since`, an island that looks the same has a stub for its artwork.
    A page that `has_scenery` gets stubs for a hand-drawn map's outlines and lanes.
    """
    board = position.board if isinstance(position, State) else position
    holdings = position.islands if isinstance(position, State) else {}
    layout, marks = layout_of(board), marks or Marks()
    arrows = [(arrow, *arrow_art(arrow, board)) for arrow in marks.arrows]
    opened = [island for island, mark in marks.islands.items() if mark == "selected"]
    lanes = "".join(lanes_from(board, island) for island in opened)
    parts = [water_layer(board), lanes_layer(board)]
    if board.is_hand_drawn:
        under, over = (_KEPT if has_scenery else f'<g class="scenery">{art}</g>' for art in parts)
        parts = [under, *_lands(board, holdings, marks, link, since), over]
    parts.append(f'<path class="open-lanes" d="{lanes}"/>')
    parts += [under for _, under, _ in arrows]
    for index, (island, spot) in enumerate(layout.spots.items()):
        held = holdings.get(island)
        holder = "" if held is None else names[held.seat] if names else _unnamed(held.seat)
        mark, threatened = marks.islands.get(island), island in marks.threatened
        is_good = island in marks.good_sites
        is_kept = since is not None and since.islands.get(island) == held
        art = _marked_island(spot, held, holder, mark, threatened, is_good, is_kept)
        if link is None:
            parts.append(f"<g {art}</g>")
        else:
            parts.append(f'<a id="isle{index}" href="{escape(link)}{_quoted(island)}" {art}</a>')
    for island, ghosts in marks.planned.items():
        parts.append(planned_pieces_art(layout.spots[island], ghosts, island in holdings))
    parts.append(battle_dice_art(marks, board))
    for arrow, _, art in arrows:
        if link is not None and arrow.kind == "attack":
            # A second way to the target's own link, for fingers only.
            href = f"{escape(link)}{_quoted(arrow.target)}"
            art = f'<a href="{href}" tabindex="-1" aria-hidden="true">{art}</a>'
        parts.append(art)
    width, height = layout.width, layout.height
    label = t("Map: {name}", name=board.translated_name)
    return (
        f'<svg class="board" viewBox="0 0 {width} {height}" '
        f'width="{width * _LEAST_PIXELS_PER_UNIT:.0f}" '
        f'height="{height * _LEAST_PIXELS_PER_UNIT:.0f}" '
        f'role="{"img" if link is None else "group"}" aria-label="{escape(label)}">'
        f"{''.join(parts)}</svg>"
    )


def _unnamed(seat: int) -> str:
    # Translators: Stands for a name, in "Owned by {name}: {pieces}".
    return t("player {number}", number=seat + 1)


def _lands(
    board: Board,
    holdings: Mapping[str, Holding],
    marks: Marks,
    link: str | None,
    since: State | None,
) -> Iterator[str]:
    """All drawn land lies under all lanes, pieces and names. It is a second link, for fingers."""
    coasts = coasts_of(board)
    for index, (island, spot) in enumerate(layout_of(board).spots.items()):
        if island not in coasts:
            continue
        held, mark = holdings.get(island), marks.islands.get(island, "unmarked")
        is_kept = since is not None and since.islands.get(island) == held
        art = _KEPT if is_kept else land_art(coasts[island], spot, held)
        if link is None:
            yield f'<g class="{mark}">{art}</g>'
        else:
            yield (
                f'<a id="land{index}" href="{escape(link)}{_quoted(island)}" class="{mark}" '
                f'tabindex="-1" aria-hidden="true">{art}</a>'
            )


@lru_cache(maxsize=4096)
def _quoted(island: str) -> str:
    return quote(island)


@cache_by_language(maxsize=16384)
def _marked_island(
    spot: Spot,
    held: Holding | None,
    holder: str,
    mark: IslandMark | None,
    threatened: bool,
    is_good: bool,
    is_kept: bool,
) -> str:
    """All but the name of the element that wraps the island."""
    island = spot.island
    said = (
        f"{island.name}, {describe_yield(island)}. {describe_holding(held, holder)}.",
        t("In danger.", context="island") if threatened else "",
        # Translators: Said of an island on which to place a castle.
        t("A good site.") if is_good else "",
        str(SPOKEN_MARKS.get(mark or "", "")),  # last, where prebuilt-sheets.js changes it
    )
    title = " ".join(filter(None, said))
    place = f'x="{spot.x}" y="{spot.y}"'
    under = f'<use href="#art-{mark}" class="lit-up" {place}/>' if mark in SPOKEN_MARKS else ""
    over = f'<use href="#art-danger" class="peril" {place}/>' if threatened else ""
    over += f'<use href="#art-good" {place}/>' if is_good else ""
    return (
        # Not "plain": the site's rule for that would restyle all of the artwork at each look.
        f'class="{mark or "unmarked"}"><title>{escape(title)}</title>'
        f"{under}{_KEPT if is_kept else island_art(spot, held)}{over}"
    )
