"""The board alone, as a PNG small enough to travel inside a mail."""

from io import BytesIO
from typing import NamedTuple
from xml.etree import ElementTree

from games.drawing.layout import layout_of
from games.drawing.link_picture import board_element, rasterise
from games.drawing.marks import Marks
from games.drawing.standalone import colour
from games.engine.state import State

MOST_BYTES = 43_000  # 60 kB once base64 has made it a third longer
# The longer side in pixels, and the colours. The first that fits is used.
_QUALITIES = ((540, 64), (540, 32), (400, 32), (280, 16))
_RING = 104  # in the board's units: just clear of an island


class MailPicture(NamedTuple):
    png: bytes
    width: int
    height: int


def draw_for_mail(state: State, marks: Marks) -> MailPicture:
    """The board as a small PNG.

    Each island that `marks` calls changed gets a ring, which shows better than a glow.
    """
    from PIL import Image  # most processes never draw one

    full = Image.open(BytesIO(rasterise(_svg(state, marks)))).convert("RGB")
    for side, colours in _QUALITIES:
        picture, file = full.copy(), BytesIO()
        picture.thumbnail((side, side))
        picture.quantize(colours, Image.Quantize.FASTOCTREE).save(file, "PNG")
        if file.tell() <= MOST_BYTES:
            break
    return MailPicture(file.getvalue(), *picture.size)


def _svg(state: State, marks: Marks) -> str:
    layout = layout_of(state.board)
    board = board_element(state, Marks(arrows=marks.arrows, threatened=marks.threatened))
    for arrow in board.iterfind("g"):
        if arrow.get("class", "").startswith("arrow"):
            del arrow[1:]  # its label, which can't be read at this size
    board.attrib |= {"width": str(layout.width), "height": str(layout.height)}
    rings = "".join(
        f'<circle cx="{layout.spots[island].x}" cy="{layout.spots[island].y}" r="{_RING}"/>'
        for island, mark in marks.islands.items()
        if mark == "changed"
    )
    scale = _QUALITIES[0][0] / max(layout.width, layout.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {layout.width} {layout.height}" '
        f'width="{max(1, round(layout.width * scale))}" '
        f'height="{max(1, round(layout.height * scale))}" font-family="Roboto" font-weight="700">'
        f'<rect width="100%" height="100%" fill="{colour("--sea")}"/>'
        f'<g fill="#fff" fill-opacity=".3" stroke="{colour("--gold")}" '
        f'stroke-width="{max(8, 2 / scale):.0f}">{rings}</g>'
        f"{ElementTree.tostring(board, encoding='unicode')}</svg>"
    )
